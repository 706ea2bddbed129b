from django.urls import path

from . import drill_view, views, warm_up_view

urlpatterns = [
    path("learn/", views.lesson_page, name="learn"),
    path("learn/warm-up/", warm_up_view.page, name="warm_up"),
    path("learn/drill/", drill_view.page, name="learn_drill"),
    path("learn/<slug:slug>/", views.lesson_page, name="lesson"),
]
