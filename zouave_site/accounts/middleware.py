import time

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from zouave_site.web.middleware import View

from . import languages, sessions, zones
from .models import User

RENEW_EVERY = 3600  # seconds; SESSION_SAVE_EVERY_REQUEST would add a write to every move
MOVE_EVERY = 3600  # seconds; how often one device may take the account back to the same zone


def renew_sign_in(get_response: View) -> View:
    """Make a sign-in last from its last use, and so a guest's account."""

    def middleware(request: HttpRequest) -> HttpResponse:
        now = int(time.time())
        if request.user.is_authenticated and now - request.session.get("used", 0) > RENEW_EVERY:
            request.session["used"] = now
            if request.user.is_guest:
                User.objects.filter(pk=request.user.pk).update(last_login=timezone.now())
        return get_response(request)

    return middleware


def speak_their_language(get_response: View) -> View:
    """Django's own middleware knows only the browser's. The desk is in English for everyone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/admin/"):
            translation.activate(settings.LANGUAGE_CODE)
        elif isinstance(user := request.user, User):
            if "HX-Request" not in request.headers:
                languages.follow(user, request)
            translation.activate(languages.for_reader(user, languages.of_browser(request)))
        return get_response(request)

    return middleware


def keep_language_off_the_device(get_response: View) -> View:
    """The cookie holds only a visitor's choice. It goes once a player has their own, or signs out,
    so the next person at a shared device does not inherit it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if languages.has_cookie(request) and (
            sessions.has_signed_out(request) or getattr(request.user, "chose_language", False)
        ):
            response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
        return response

    return middleware


def learn_time_zone(get_response: View) -> View:
    """A player's time zone follows their browser's, unless they chose one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # htmx's requests are taps, which must be quick, or come from a page that nobody is at.
        zone = "HX-Request" not in request.headers and zones.of_browser(request)
        if zone and isinstance(request.user, User):
            _follow(request.user, zone, request.session)
        return get_response(request)

    return middleware


def _follow(user: User, zone: str, session: SessionBase) -> None:
    if user.chose_time_zone:
        session.pop("zone", None)
    elif user.time_zone != zone:
        # This request uses the browser's zone. Saving it is throttled, or two devices in two zones
        # would move the account back and forth.
        user.time_zone, now = zone, int(time.time())
        last_zone, last_moved = session.get("zone", ("", 0))
        if last_zone != zone or now - last_moved > MOVE_EVERY:
            session["zone"] = (zone, now)
            unchosen = User.objects.filter(pk=user.pk, chose_time_zone=False)
            with transaction.atomic():
                if unchosen.update(time_zone=zone):
                    zones.moved.send(User, user=user)
