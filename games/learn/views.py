"""A POST carries the state so far, and the button that was pressed. A cookie keeps the first game
and the drill, so that a GET finds them as they were left."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

from allauth.account.utils import get_next_redirect_url
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django_htmx.http import trigger_client_event

from games.drawing.engine import Context, draw
from games.rules import Refused
from games.rules.actions import read_spot
from games.web.views.base import Request, form_page
from zouave_site.web.context import site

from . import attempts, drill, practice
from .choices import read_choice
from .drawing import draw_drill, draw_game, draw_lesson
from .lessons import LESSONS
from .signing import new_seed
from .sitting import draw_sitting

COOKIE = "learning"
KEPT_FOR = timedelta(days=365)

T = TypeVar("T")


@form_page
@never_cache
def lesson_page(request: Request, slug: str = LESSONS[0].slug) -> HttpResponse:
    lesson = next((lesson for lesson in LESSONS if lesson.slug == slug), None)
    if lesson is None:
        raise Http404("There is no such lesson.")
    attempt, refusal = attempts.Attempt(lesson), None
    if request.method == "POST":
        try:
            attempt = attempts.resume(lesson, request.POST.get("step", ""))
            attempt = attempt.answered(read_choice(request.POST))
        except Refused as refused:
            refusal = refused
    return _reply(request, "lesson", lesson.title, draw_lesson(attempt), refusal)


@form_page
@never_cache
def game_page(request: Request) -> HttpResponse:
    game, refusal = practice.deal(new_seed()), None
    if request.method != "POST":
        game = _kept(request, practice.resume) or game
    elif request.POST.get("do") != "again":
        try:
            game = practice.resume(request.POST.get("state", ""))
            going_on = request.POST.get("do") == "go-on"
            game = game.after_a_bot() if going_on else game.after(read_choice(request.POST))
        except Refused as refused:
            refusal = refused
    game = game.caught_up(card_by_card=bool(request.htmx))
    response = _reply(request, "game", "Your first game", draw_game(game), refusal)
    return _keeping(request, game.signed(), response)


@form_page
@never_cache
def drill_page(request: Request) -> HttpResponse:
    round_, refusal = _kept(request, drill.resume) or drill.Round(new_seed()), None
    if request.method == "POST":
        try:
            round_ = drill.resume(request.POST.get("state", ""))
            if request.POST.get("do") == "go-on":
                round_ = round_.following(new_seed())
            else:
                round_ = round_.answered(read_choice(request.POST))
        except Refused as refused:
            refusal = refused
    response = _reply(request, "drill", "Zouave or not?", draw_drill(round_), refusal)
    return _keeping(request, round_.signed(), response)


@form_page
@never_cache
def sitting_page(request: Request) -> HttpResponse:
    try:
        on = read_spot(request.POST["on"]) if "on" in request.POST else None
        context, refusal = draw_sitting(request.POST.get("do"), on), None
    except Refused as refused:
        context, refusal = draw_sitting(None, None), refused
    context["back"] = get_next_redirect_url(request)
    return _reply(request, "sitting", "A sitting", context, refusal)


def _kept(request: Request, resume: Callable[[str], T]) -> T | None:
    with suppress(Refused):
        return resume(request.COOKIES.get(COOKIE, ""))
    return None


def _keeping(request: Request, state: str, response: HttpResponse) -> HttpResponse:
    response.set_cookie(
        COOKIE,
        state,
        max_age=KEPT_FOR,
        path=request.path,  # so each page has its own
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


def _reply(
    request: Request, kind: str, title: str, context: Context, refusal: Refused | None
) -> HttpResponse:
    """The table alone for htmx, and otherwise the page round it."""
    visitor = {"signed_in": request.user.is_authenticated, **site(request)}
    context = {**context, **visitor, "kind": kind, "title": title, "lessons": LESSONS}
    table = draw(f"learn/{kind}.html", context)
    if request.htmx:
        response = HttpResponse(table)
        if refusal:
            trigger_client_event(response, "refused", {"why": str(refusal)})
        return response
    for_real = draw("learn/for_real.html", {**visitor, "look": "small"})
    context |= {"table": table, "refusal": refusal, "for_real": for_real}
    return render(request, "learn/page.html", context, status=400 if refusal else 200)
