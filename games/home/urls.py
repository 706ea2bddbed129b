from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from . import flow, views
from .sockets import HomeSocket

urlpatterns = [
    path("", views.home, name="home"),
    path("about/", require_safe(render), {"template_name": "about.html"}, name="about"),
    path("rules/", require_safe(render), {"template_name": "rules.html"}, name="rules"),
    path("games/lobby/", views.lobby, name="lobby"),
    path("games/next/", flow.next_game, name="next_game"),
    path("games/done/", flow.done, name="flow_done"),
    path("accounts/notices/offer/", flow.offer_to_tell, name="offer_notices"),
    path("games/<key:game_id>/onward/", flow.onward, name="onward"),
]

SOCKETS = {r"^ws/home/$": HomeSocket}
