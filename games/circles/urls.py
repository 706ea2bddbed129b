from django.urls import include, path

from . import views

in_a_circle = [
    path("", views.page, name="circle"),
    path("join/", views.join, name="join_circle"),
    path("sit-out/", views.sit_out, name="sit_out"),
    path("leave/", views.leave, name="leave_circle"),
    path("deal/", views.deal, name="deal_round"),
    path("together/", views.play_together, name="play_together"),
    path("setup/", views.setup, name="circle_setup"),
    path("link/", views.replace_link, name="replace_link"),
    path("members/<number:user_id>/remove/", views.remove, name="remove_member"),
    path("members/<number:user_id>/allow/", views.allow_back, name="allow_back"),
]

urlpatterns = [
    path("circles/", views.own, name="circles"),
    path("circles/new/", views.new, name="new_circle"),
    path("games/<key:game_id>/circle/", views.of_table, name="circle_of_table"),
    path("champions/<key:token>/", views.crowning, name="crowning"),
    path("circles/<key:link>/", include(in_a_circle)),
]
