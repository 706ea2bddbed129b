"""A table's address is its invitation, and on a closed site it is the only way to sign up."""

from contextlib import suppress

from allauth.account.utils import get_next_redirect_url
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from .models import Game, Status


def hold(request: HttpRequest, game: Game) -> None:
    """Remember a visitor's invitation, in case they read the rules before they sign up."""
    if game.status == Status.WAITING and not request.user.is_authenticated:
        request.session["invitation"] = game.pk


def held_by(request: HttpRequest) -> Game | None:
    game_ids = [request.session.get("invitation")]
    with suppress(Resolver404):
        game_ids.append(resolve(get_next_redirect_url(request) or "/").kwargs.get("game_id"))
    return Game.objects.filter(pk__in=filter(None, game_ids), status=Status.WAITING).first()
