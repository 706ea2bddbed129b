"""How long a sign-in lasts, and its cookies, which all of a browser's tabs share."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions import middleware
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.utils import timezone

from zouave_site.web.middleware import View

from .models import User

KEPT_TOKEN = "kept_csrf_token"
RENEW_EVERY = 3600  # seconds; SESSION_SAVE_EVERY_REQUEST would add a write to every move


class SessionMiddleware(middleware.SessionMiddleware):
    """Django's, but only a sign-out deletes the cookie. Django would delete any whose session has
    gone, though by the time its reply arrives, another tab may have put a new sign-in there."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if request.session.is_empty() and not has_signed_out(request):
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


@contextmanager
def keeping_csrf_token(request: HttpRequest) -> Iterator[None]:
    """Keep the CSRF token through a sign-in, so that the forms of other tabs still work. The
    sign-in gets a new session key, and the token changes when it ends instead."""
    token = request.META.get("CSRF_COOKIE")
    yield
    if token:
        request.META["CSRF_COOKIE"] = token
        request.session[KEPT_TOKEN] = True


def has_signed_out(request: HttpRequest) -> bool:
    return hasattr(request, "signed_out")


@receiver(user_logged_out)
def note_sign_out(request: Any, **kwargs: Any) -> None:
    request.signed_out = True
    if request.session.get(KEPT_TOKEN):
        rotate_token(request)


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
