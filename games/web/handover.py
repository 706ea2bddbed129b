"""The moment between the end of a guest's session and the arrival of their new cookie.

A table in another tab that asks meanwhile sends the old cookie, which opens nothing. It is asked
to wait, rather than to sign in."""

import time
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import salted_hmac

LONGEST = 15  # seconds, after which the new cookie is taken for lost


def begin(request: Any) -> None:
    if request.guest:
        caches["brief"].set(_key(request), time.time() + LONGEST, LONGEST)


def is_under_way(request: HttpRequest) -> bool:
    if request.user.is_authenticated:
        return False
    ends_at: float = caches["brief"].get(_key(request), 0)
    return time.time() < ends_at


def wait(request: Any, then: str) -> HttpResponse:
    """htmx is given nothing to show, since its page reloads when its socket's sign-in ends."""
    if request.htmx:
        return HttpResponse(status=204)
    response = render(request, "account/one_moment.html", status=202)
    response["Refresh"] = f"1; url={then}"
    return response


def _key(request: HttpRequest) -> str:
    cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    return f"handover:{salted_hmac(__name__, cookie, algorithm='sha256').hexdigest()}"
