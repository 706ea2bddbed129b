"""A table's address is its invitation, and on a closed site it is the only way to sign up."""

import re
from contextlib import suppress
from datetime import timedelta

from allauth.account.utils import get_next_redirect_url
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from games.models import Game, Status
from games.models.game import ID_PATTERN

COOKIE = "invitation"
HELD_FOR = timedelta(days=1)


def hold(request: HttpRequest, response: HttpResponse, game: Game) -> None:
    """Remember a visitor's invitation, in case they read the rules before they sign up."""
    if game.status == Status.WAITING and not request.user.is_authenticated:
        secure = request.is_secure()
        response.set_cookie(COOKIE, game.pk, HELD_FOR, secure=secure, httponly=True, samesite="Lax")


def held_by(request: HttpRequest) -> Game | None:
    game_ids = re.findall(ID_PATTERN, request.COOKIES.get(COOKIE, ""))
    with suppress(Resolver404):
        game_ids.append(resolve(get_next_redirect_url(request) or "/").kwargs.get("game_id"))
    return Game.objects.filter(pk__in=filter(None, game_ids), status=Status.WAITING).first()
