from django.urls import path

from . import views

urlpatterns = [
    path("", views.lesson_page, name="learn"),
    path("game/", views.game_page, name="learn_game"),
    path("sitting/", views.sitting_page, name="learn_sitting"),
    path("warm-up/", views.sitting_page, name="warm_up"),
    path("drill/", views.drill_page, name="learn_drill"),
    path("<slug:slug>/", views.lesson_page, name="lesson"),
]
