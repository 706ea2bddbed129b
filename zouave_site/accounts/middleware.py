import time

from django.http import HttpRequest, HttpResponse

from zouave_site.web.middleware import View

RENEW_EVERY = 3600  # seconds; SESSION_SAVE_EVERY_REQUEST would add a write to every move


def renew_sign_in(get_response: View) -> View:
    """Make a sign-in last from its last use."""

    def middleware(request: HttpRequest) -> HttpResponse:
        now = int(time.time())
        if request.user.is_authenticated and now - request.session.get("used", 0) > RENEW_EVERY:
            request.session["used"] = now
        return get_response(request)

    return middleware
