"""The cookies of a sign-in, which all of a browser's tabs share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions import middleware
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token

KEPT_TOKEN = "kept_csrf_token"


class SessionMiddleware(middleware.SessionMiddleware):
    """Only a sign-out deletes the cookie. Django would delete any whose session has gone, though
    by the time its reply arrives, another tab may have put a new sign-in there."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if request.session.is_empty() and not has_signed_out(request):
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


@contextmanager
def keeping_csrf_token(request: HttpRequest) -> Iterator[None]:
    """A sign-in within the block leaves the forms of other tabs working. It still gets a new
    session key, and the token changes when it ends instead."""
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
