"""Middleware that has nothing to do with accounts."""

from collections.abc import Callable
from urllib.parse import unquote

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.translation import gettext as _

View = Callable[[HttpRequest], HttpResponse]


def refuse_nul(get_response: View) -> View:
    # Forms refuse a NUL, but one from elsewhere would reach PostgreSQL, which cannot hold it.
    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path + unquote(request.META.get("QUERY_STRING", "")):
            raise BadRequest(_("The address has a NUL in it."))
        request.COOKIES = without_nul(request.COOKIES)
        return get_response(request)

    return middleware


def without_nul(cookies: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in cookies.items() if "\0" not in value}


def tell_htmx_to_sign_in(get_response: View) -> View:
    """Answer htmx with a 401 in place of a redirect to sign in, which it would follow unseen."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "HX-Request" in request.headers and "Location" in response:
            sign_in = (resolve_url(settings.LOGIN_URL), resolve_url("admin:login"))
            if response["Location"].startswith(sign_in):
                return HttpResponse(status=401)
        return response

    return middleware
