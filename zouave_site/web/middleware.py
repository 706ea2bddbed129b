from collections.abc import Callable
from urllib.parse import unquote

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def refuse_nul(get_response: View) -> View:
    """Forms refuse a NUL, but one in an address would reach PostgreSQL, which cannot hold it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path + unquote(request.META.get("QUERY_STRING", "")):
            raise BadRequest("The address has a NUL in it.")
        return get_response(request)

    return middleware
