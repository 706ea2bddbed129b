from django.urls import path

from . import flow, views
from .sockets import HomeSocket

urlpatterns = [
    path("", views.home, name="home"),
    path("about/", views.about, name="about"),
    path("rules/", views.rules, name="rules"),
    path("games/lobby/", views.lobby, name="lobby"),
    path("games/next/", flow.next_game, name="next_game"),
    path("games/done/", flow.done, name="flow_done"),
    path("accounts/notices/offer/", flow.offer_to_tell, name="offer_notices"),
    path("games/<key:game_id>/onward/", flow.onward, name="onward"),
]

SOCKETS = {r"^ws/home/$": HomeSocket}
