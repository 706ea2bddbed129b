"""Telling whoever has met a rate limit how long to wait, in words and in `Retry-After`."""

from contextvars import ContextVar
from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext

from .middleware import View

# allauth does not say which of its limits was met, or until when. Each of those that it answers
# with a 429 looks back a minute.
ALLAUTHS_WAIT = 60

_advised: ContextVar[int | None] = ContextVar("advised", default=None)


def send_retry_after(get_response: View) -> View:
    # A refusal may end as a page, a redirect or htmx's reply, so the header is added here.
    def middleware(request: HttpRequest) -> HttpResponse:
        _advised.set(None)
        response = get_response(request)
        if seconds := _advised.get():
            response["Retry-After"] = seconds
        return response

    return middleware


def advise(seconds: int) -> str:
    """Have this request's response ask for a wait. Returns the sentence, which rounds it up."""
    _advised.set(seconds)
    if seconds < 60:
        count = seconds
        words = ngettext("Try again in %(count)d second.", "Try again in %(count)d seconds.", count)
    elif seconds < 2 * 3600:
        count = ceil(seconds / 60)
        words = ngettext("Try again in %(count)d minute.", "Try again in %(count)d minutes.", count)
    else:
        count = ceil(seconds / 3600)
        words = ngettext("Try again in %(count)d hour.", "Try again in %(count)d hours.", count)
    return words % {"count": count}


def too_many_requests(request: HttpRequest, why: str = "") -> HttpResponse:
    """The 429 page. allauth calls it with no reason."""
    context = {"why": why} if why else {"wait": advise(ALLAUTHS_WAIT)}
    return render(request, "429.html", context, status=429)
