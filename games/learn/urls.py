from django.urls import path

from . import drill_view, views, warm_up_view

urlpatterns = [
    path("", views.lesson_page, name="learn"),
    path("game/", views.game_page, name="learn_game"),
    path("warm-up/", warm_up_view.page, name="warm_up"),
    path("drill/", drill_view.page, name="learn_drill"),
    path("<slug:slug>/", views.lesson_page, name="lesson"),
]
