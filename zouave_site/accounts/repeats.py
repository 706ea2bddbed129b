"""An account form that is sent twice gets the first one's answer.

A second tap makes the browser drop the first reply, and with it the cookies of a new sign-in. The
form cannot be carried out again: by then the name is taken, the code spent or the password changed.
So the answer to each browser's last form is kept for a minute."""

import json
import time
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

from zouave_site.web.middleware import View

KEPT_FOR = 60  # seconds
LONGEST_WAIT = 10  # seconds, in case the server that had the first has died


def answer_repeats(get_response: View) -> View:
    # This must stand outside the middleware that sets cookies and checks the CSRF token.
    def middleware(request: HttpRequest) -> HttpResponse:
        if not (request.path.startswith("/accounts/") and "csrfmiddlewaretoken" in request.POST):
            return get_response(request)
        cache, browser, cipher = caches["brief"], _browser(request.COOKIES), _cipher(request)
        with _one_at_a_time(browser):
            try:
                return _unpack(cipher.decrypt(cache.get(browser, "")))
            except InvalidToken:  # its last form was another
                cache.delete(browser)
            response = get_response(request)
            if isinstance(response, HttpResponseRedirect):  # a refused form is safe to repeat
                answer = cipher.encrypt(_pack(response)).decode()
                given = {name: cookie.value for name, cookie in response.cookies.items()}
                # A repeat may come with the old cookies or with the new.
                for key in {browser, _browser(request.COOKIES | given)}:
                    cache.set(key, answer, KEPT_FOR)
            return response

    return middleware


def _browser(cookies: dict[str, str]) -> str:
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    return f"last-answer:{_digest([cookies.get(name, '') for name in names]).hex()}"


def _cipher(request: HttpRequest) -> Fernet:
    """A cipher that only the same form can make again, since an answer may hold a sign-in."""
    form = [request.get_full_path(), *request.POST.lists()]
    return Fernet(urlsafe_b64encode(_digest(form)))


def _digest(value: object) -> bytes:
    return salted_hmac(__name__, json.dumps(value), algorithm="sha256").digest()


@contextmanager
def _one_at_a_time(browser: str) -> Iterator[None]:
    # A repeat that crosses the first, on any thread or server, waits for its answer.
    cache, key = caches["brief"], f"{browser}:busy"
    while not cache.add(key, True, LONGEST_WAIT):
        time.sleep(0.05)
    try:
        yield
    finally:
        cache.delete(key)


def _pack(response: HttpResponseRedirect) -> bytes:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    return json.dumps([response.url, cookies]).encode()


def _unpack(answer: bytes) -> HttpResponseRedirect:
    url, cookies = json.loads(answer)
    response = HttpResponseRedirect(url)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response
