"""How a learner's page answers.

A plain form's POST is redirected to a GET of the same table, since Back cannot return to a POST.
Where no cookie keeps the state, that GET's address says what was pressed. htmx is told the same
address, and its page takes it, so that a reload or Back finds the table as it was left."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

from django.conf import settings
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from games.pages import Request
from games.table.engine import draw
from games.words import Refused

from .drawing import LearnerFrame, LessonFrame
from .lessons import LESSONS

CARRIED = ("for", "step", "slipped", "do", "on")
COOKIE = f"{settings.COOKIE_PREFIX}learning"
KEPT_FOR = timedelta(days=365)

T = TypeVar("T")


def sent(request: Request) -> QueryDict:
    return request.POST if request.method == "POST" else request.GET


def is_plain_post(request: Request) -> bool:
    return request.method == "POST" and not request.htmx


def _what_was_pressed(request: Request) -> str:
    """The address whose GET shows the table that this POST does."""
    fields = request.GET.dict() | request.POST.dict()
    query = {name: fields[name] for name in CARRIED if name in fields}
    return f"{request.path}?{urlencode(query)}"


def pressed(
    request: Request, kind: str, frame: LearnerFrame, refusal: Refused | None, *, address: str
) -> HttpResponse:
    """`reply`, for a page whose state is in its address."""
    if refusal or request.method != "POST":
        return reply(request, kind, frame, refusal, address=address)
    if not request.htmx:
        return redirect(_what_was_pressed(request))
    response = reply(request, kind, frame, refusal, address=address)
    return trigger_client_event(response, "moved-to", {"address": _what_was_pressed(request)})


def reply(
    request: Request, kind: str, frame: LearnerFrame, refusal: Refused | None, *, address: str = ""
) -> HttpResponse:
    """The table alone for htmx, and otherwise the page round it, which posts to `address`."""
    table = draw(f"learn/{kind}.jinja", frame=frame)
    if request.htmx:
        response = HttpResponse(table)
        if refusal:
            trigger_client_event(response, "refused", {"why": str(refusal)})
        return response
    context = {
        "kind": kind,
        "title": frame.title,
        "unfurl": _("Learn Zouave in two minutes"),
        "address": address or request.path,
        "table": table,
        "refusal": refusal,
        "deck_size": frame.felt.view.tops.deck_size,
        "lessons": LESSONS,
        "lesson": frame.attempt.lesson if isinstance(frame, LessonFrame) else None,
    }
    return render(request, "learn/page.html", context, status=400 if refusal else 200)


def kept(request: Request, resume: Callable[[str], T], *, slot: str = "") -> T | None:
    """What this page's cookie has. A page that keeps several things gives each a slot."""
    with suppress(Refused):
        return resume(request.COOKIES.get(COOKIE + slot, ""))
    return None


def keeping(
    request: Request, state: str, response: HttpResponse, *, slot: str = ""
) -> HttpResponse:
    return remember(request, response, COOKIE + slot, state, path=request.path)


def remember(
    request: Request, response: HttpResponse, name: str, value: str, *, path: str
) -> HttpResponse:
    secure = request.is_secure()
    response.set_cookie(
        name, value, KEPT_FOR, path=path, secure=secure, httponly=True, samesite="Lax"
    )
    return response
