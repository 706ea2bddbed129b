from django.urls import path

from . import views

urlpatterns = [
    path("games/<key:game_id>/talk/", views.table_talk, name="talk"),
    path("circles/<key:link>/talk/", views.circle_talk, name="circle_talk"),
]
