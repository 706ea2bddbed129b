from django.urls import path

from . import views

urlpatterns = [
    path("learn/", views.lesson_page, name="learn"),
    path("learn/warm-up/", views.warm_up_page, name="warm_up"),
    path("learn/drill/", views.drill_page, name="learn_drill"),
    path("learn/<slug:slug>/", views.lesson_page, name="lesson"),
]
