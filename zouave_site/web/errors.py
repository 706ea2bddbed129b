"""The 400 and 500 pages. When the database is the trouble, they say so."""

import sys

from django.core.exceptions import BadRequest
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.template.loader import render_to_string
from django.views import defaults


def server_error(request: HttpRequest) -> HttpResponse:
    return _unavailable(sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django takes any failure to save a session for a sign-out in another tab.
    # Its own view checks CSRF, and so reads again the very form that could not be read.
    context = {"why": str(exception) if isinstance(exception, BadRequest) else ""}
    return _unavailable(exception) or HttpResponseBadRequest(render_to_string("400.html", context))


def _unavailable(error: BaseException | None) -> HttpResponse | None:
    while error and not isinstance(error, OperationalError | InterfaceError):
        error = error.__context__
    if not error:
        return None
    # Drawn without the request, whose user would have to come from the database.
    return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "10"})
