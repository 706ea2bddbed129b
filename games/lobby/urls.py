from django.urls import include, path

from . import views

at_a_table = [
    path("about/", views.about, name="about_table"),
    path("join/", views.join, name="join"),
    path("get-up/", views.get_up, name="get_up"),
    path("seats/<number:seat_id>/remove/", views.remove, name="remove"),
    path("start/", views.start, name="start"),
    path("cancel/", views.cancel, name="cancel"),
    path("rematch/", views.rematch, name="rematch"),
]

urlpatterns = [
    path("games/new/", views.new_table, name="new_table"),
    path("games/find/", views.find, name="find_opponent"),
    path("games/now/", views.play_now, name="play_now"),
    path("games/<key:game_id>/", include(at_a_table)),
]
