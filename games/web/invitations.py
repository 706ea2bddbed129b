"""A table's address is its invitation, and on a closed site it is the only way to sign up."""

from contextlib import suppress
from datetime import timedelta

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve, reverse

from games import lobby
from games.access import rate_limits
from games.models import Game, Status
from games.rules import Refused
from games.state.table import Table
from zouave_site.accounts.models import ExtraTime, User

COOKIE = "invitation"
HELD_FOR = timedelta(days=1)


def hold(request: HttpRequest, response: HttpResponse, game: Game) -> None:
    """Remember a visitor's invitation, in case they read the rules before they sign up."""
    if game.status == Status.WAITING and not request.user.is_authenticated:
        secure = request.is_secure()
        response.set_cookie(COOKIE, game.pk, HELD_FOR, secure=secure, httponly=True, samesite="Lax")


def held_by(request: HttpRequest) -> Game | None:
    """The table that a visitor is on their way to or, failing that, the last one they saw."""
    game_id = _next_page(request).get("game_id") or request.COOKIES.get(COOKIE)
    return Game.objects.filter(pk=game_id or "").first()


def asked_for_seat(request: HttpRequest) -> bool:
    return _next_page(request).get("name") == "join"


def would_lose_extra_time(user: User, game: Game) -> bool:
    return user.extra_time != ExtraTime.NONE and game.glance and Table(game).is_for_rating


def accept(request: HttpRequest, user: User, game: Game) -> str:
    """Seat a player, or tell them why not. Returns where they go next."""
    try:
        rate_limits.ACTIONS.spend(user.pk)
        lobby.join(game.pk, user)
    except Refused as refusal:  # the table may now be closed to them, so explain it at home
        messages.error(request, str(refusal))
        return reverse("home")
    return game.get_absolute_url()


def _next_page(request: HttpRequest) -> dict[str, str | None]:
    with suppress(Resolver404):
        found = resolve(get_next_redirect_url(request) or "/")
        return {"name": found.url_name, "game_id": found.kwargs.get("game_id")}
    return {}
