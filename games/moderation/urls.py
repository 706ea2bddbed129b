from django.urls import include, path

from . import views

at_a_table = [
    path("calls/<number:number>/dispute/", views.dispute, name="dispute"),
    path("calls/<number:number>/withdraw/", views.withdraw, name="withdraw"),
    path("report/", views.report_game, name="report_game"),
    path(
        "statements/<number:statement_id>/report/", views.report_statement, name="report_statement"
    ),
    path("talk/<number:message_id>/report/", views.report_table_message, name="report_message"),
]

urlpatterns = [
    path("players/<name>/report/", views.report_player, name="report_player"),
    path("games/<key:game_id>/", include(at_a_table)),
    path("circles/<key:link>/report/", views.report_circle, name="report_circle"),
    path(
        "circles/<key:link>/talk/<number:message_id>/report/",
        views.report_circle_message,
        name="report_circle_message",
    ),
]
