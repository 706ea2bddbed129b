import time

from django.http import HttpRequest, HttpResponse

from zouave_site.web.middleware import View

from . import zones

RENEW_EVERY = 3600  # seconds; SESSION_SAVE_EVERY_REQUEST would add a write to every move


def renew_sign_in(get_response: View) -> View:
    """Make a sign-in last from its last use."""

    def middleware(request: HttpRequest) -> HttpResponse:
        now = int(time.time())
        if request.user.is_authenticated and now - request.session.get("used", 0) > RENEW_EVERY:
            request.session["used"] = now
        return get_response(request)

    return middleware


def learn_time_zone(get_response: View) -> View:
    """Take a player's first time zone from their browser, which static/js/time.js has asked."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user, zone = request.user, request.COOKIES.get("zone")
        if user.is_authenticated and not user.time_zone and zone in zones.names():
            user.time_zone = zone or ""
            user.save(update_fields=["time_zone"])
        return get_response(request)

    return middleware
