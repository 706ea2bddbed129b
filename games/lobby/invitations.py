"""A waiting table's address is its invitation, and so is a circle's. On a closed site they are the
only ways to sign up."""

from contextlib import suppress
from datetime import timedelta

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _

from games import limits
from games.circles import members
from games.models import Circle, Game
from games.play.table import Table
from games.players import preferences
from games.words import Refused
from zouave_site.accounts.models import ExtraTime, User

from . import seating

COOKIE = f"{settings.COOKIE_PREFIX}invitation"
HELD_FOR = timedelta(days=1)

Place = Game | Circle


def hold(request: HttpRequest, response: HttpResponse, place: Place) -> None:
    """Remember a visitor's invitation, in case they read the rules before they sign up."""
    if request.user.is_authenticated:
        return
    key, secure = place.pk if isinstance(place, Game) else place.link, request.is_secure()
    if is_open(place):
        response.set_cookie(COOKIE, key, HELD_FOR, secure=secure, httponly=True, samesite="Lax")
    elif request.COOKIES.get(COOKIE) == key:  # this page tells them that it is too late
        response.delete_cookie(COOKIE, samesite="Lax")


def held_by(request: HttpRequest) -> Place | None:
    """The table or circle that a visitor is on their way to, or else the last one that they saw.
    A table with no free seat does not count if they are only going back to look at it."""
    place = _find(_key(request))
    only_looking = _next_page(request).get("name") == "table"
    return None if only_looking and not is_open(place) else place


def why_too_late(request: HttpRequest) -> str:
    """Why a visitor's invitation will not let them in. Empty if it will, or if they have none."""
    key = _key(request)
    place, guest = _find(key) if key else None, getattr(request, "guest", None)
    is_their_own = guest and isinstance(place, Game) and place.host_id == guest.pk
    return why_closed(place) if key and not is_their_own else ""


def inviter(request: HttpRequest) -> User | None:
    place = held_by(request)
    if place is None or not is_open(place):
        return None
    return place.host if isinstance(place, Game) else place.organiser


def is_open(place: Place | None) -> bool:
    return not why_closed(place)


def why_closed(place: Place | None) -> str:
    """Why a newcomer cannot come in, or an empty string if they can."""
    if place is None:
        return _("That link no longer invites anyone.")
    if isinstance(place, Circle):
        is_full = place.memberships.joined().count() >= members.MAX_MEMBERS
        return _("That circle is full.") if is_full else ""
    if place.was_called_off:
        return _("That table was called off.")
    if place.started_at:
        return _("That table's game has begun, so it has no seat left.")
    return (
        ""
        if seating.has_open_seat(Table(place))
        else _("Every seat at that table is taken or kept.")
    )


def asked_to_join(request: HttpRequest) -> bool:
    return _next_page(request).get("name") in ("join", "join_circle")


def accept(request: HttpRequest, user: User, place: Place) -> str:
    """Let a player in, or tell them why not. Returns where they go next."""
    try:
        limits.ACTIONS.spend(user.pk)
        chosen = request.POST.get("extra_time")
        if chosen in ExtraTime.values and chosen != user.extra_time:
            preferences.change(user, extra_time=chosen)
        if isinstance(place, Game):
            # A live table's clock starts as they open it, too late to offer the warm-up there.
            warms_up = place.is_timed_live and "warm_up" in request.POST and not user.is_warmed_up
            seating.join(place.pk, user, comes_at_once=not warms_up)
            if warms_up:
                return reverse("warm_up", query={"for": place.pk})
        else:
            members.join(place, user)
            messages.success(request, _("You are in the circle."))
    except Refused as refusal:  # the place may now be closed to them, so explain it at home
        messages.error(request, str(refusal))
        return reverse("home")
    return place.get_absolute_url()


def _key(request: HttpRequest) -> str:
    page = _next_page(request)
    return page.get("game_id") or page.get("link") or request.COOKIES.get(COOKIE, "")


def _find(key: str) -> Place | None:
    return Game.objects.filter(pk=key).first() or members.find(key, None)


def _next_page(request: HttpRequest) -> dict[str, str | None]:
    with suppress(Resolver404):
        found = resolve(get_next_redirect_url(request) or "/")
        return {"name": found.url_name, **found.kwargs}
    return {}
