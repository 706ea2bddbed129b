"""Guests: accounts with no name or password, which live in one browser.

A guest is `request.user` only at the addresses listed here. Everywhere else they are a visitor who
is signed out, so a new address is closed to them until it is listed. `request.guest` is the guest
at every address, or None.

Becoming a guest, and a guest's sign-up, keep the CSRF token until that sign-in ends, so other tabs'
forms work. Only a sign-out deletes the session cookie."""

import time
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games import limits
from games.models import Seat
from zouave_site.accounts import zones
from zouave_site.accounts.models import User

OPEN_TO_GUESTS = {
    *("home", "today", "daily", "calendar", "share", "shared", "play_now", "new_table"),
    *("next_game", "flow_done", "crowning"),
    *("learn", "lesson", "learn_drill", "warm_up"),
    *("account", "portrait", "extra_time", "time_zone", "export", "delete_account"),
    *("language", "set_language"),
}
AT_THEIR_OWN_TABLES = {
    *("table", "about_table", "act", "look", "again", "since", "leave", "rematch"),
    *("replay", "log", "record", "onward"),
}
LONGEST_HANDOVER = 15  # seconds, after which the new cookie is taken for lost


class GuestMiddleware(MiddlewareMixin):
    def process_request(self, request: Any) -> None:
        request.guest = request.user if getattr(request.user, "is_guest", False) else None

    def process_view(
        self, request: Any, view: object, args: object, kwargs: Any
    ) -> HttpResponse | None:
        address = request.resolver_match.view_name
        if address in AT_THEIR_OWN_TABLES and _is_handing_over(request):
            return _wait_for_handover(request, then=reverse("table", args=[kwargs["game_id"]]))
        if request.guest and not _admits(address, request.guest, kwargs):
            request.user = AnonymousUser()
        return None

    def process_exception(self, request: Any, exception: Exception) -> HttpResponse | None:
        # Another tab may have deleted the guest, and their games, while this request ran.
        if request.guest and not User.objects.filter(pk=request.guest.pk).exists():
            return redirect("home")
        return None

    def process_response(self, request: Any, response: HttpResponse) -> HttpResponse:
        """Where a visitor is asked to sign in, a guest is asked to sign up."""
        to = urlsplit(response.get("Location", ""))
        if request.guest and to.path == reverse("account_login") and _sign_up_would_do(request):
            return ask_to_sign_up(request, to.query)
        return response


def _sign_up_would_do(request: Any) -> bool:
    """Whether an account would open this page: not somebody else's game, nor allauth's pages."""
    address = request.resolver_match.view_name
    return not (request.htmx or address in AT_THEIR_OWN_TABLES or address.startswith("account_"))


def ask_to_sign_up(request: HttpRequest, query: str) -> HttpResponse:
    messages.info(request, _("That is for players with a name, and you are playing as a guest."))
    return redirect(f"{reverse('account_signup')}?{query}".rstrip("?"))


def _admits(address: str, guest: User, arguments: dict[str, Any]) -> bool:
    if address in AT_THEIR_OWN_TABLES:
        return Seat.objects.filter(game=arguments["game_id"], user=guest).exists()
    return address in OPEN_TO_GUESTS


def let_in(request: HttpRequest) -> HttpResponse | None:
    """Sign a visitor in as a new guest, or return the refusal."""
    if request.user.is_authenticated:
        return None
    if settings.SIGNUP != "open":
        return redirect_to_login(request.path)
    refusal = limits.count_newcomer(request, limits.NEW_GUESTS)
    if refusal is None:
        guest = User.objects.create_guest(time_zone=zones.of_browser(request) or "")
        get_adapter().login(request, guest)
    return refusal


def begin_handover(request: Any) -> None:
    """Note that a guest's session is ending. Until their new cookie arrives, a table in another tab
    sends the old one, which opens nothing. It is asked to wait, rather than to sign in."""
    if request.guest:
        caches["brief"].set(
            _handover_key(request), time.time() + LONGEST_HANDOVER, LONGEST_HANDOVER
        )


def _is_handing_over(request: HttpRequest) -> bool:
    if request.user.is_authenticated:
        return False
    ends_at: float = caches["brief"].get(_handover_key(request), 0)
    return time.time() < ends_at


def _wait_for_handover(request: Any, then: str) -> HttpResponse:
    """Ask a page to wait. htmx gets nothing, since its page reloads when its sign-in ends."""
    if request.htmx:
        return HttpResponse(status=204)
    response = render(request, "account/one_moment.html", status=202)
    response["Refresh"] = f"1; url={then}"
    return response


def _handover_key(request: HttpRequest) -> str:
    cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    return f"handover:{salted_hmac(__name__, cookie, algorithm='sha256').hexdigest()}"
