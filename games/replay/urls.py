from django.urls import include, path

from . import views

at_a_table = [
    path("replay/", views.replay, name="replay"),
    path("log/", views.whole_log, name="log"),
    path("record.json", views.record, name="record"),
]

urlpatterns = [
    path("games/<key:game_id>/", include(at_a_table)),
]
