"""The lessons, the first game and the drill. A POST carries the state so far, and the button that
was pressed. Cookies keep the learner's place, so that a GET finds things as they were left."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.web.views.base import Request, form_page
from games.words import Refused

from . import attempts, drill, pages, practice
from .choices import read_choice
from .drawing import drill_frame, game_frame, lesson_frame
from .lessons import LESSONS, following
from .signing import new_seed

BY_SLUG = {lesson.slug: lesson for lesson in LESSONS}
LESSON_COOKIE = "lesson"
COOKIE = "learning"
KEPT_FOR = timedelta(days=365)
FITS_A_COOKIE = 4000  # bytes; only a game of great length needs more

T = TypeVar("T")


@form_page
@never_cache
def lesson_page(request: Request, slug: str = "") -> HttpResponse:
    """With no slug it is the first lesson or, on arrival, the one that this browser had got to."""
    sent = pages.sent(request)
    is_answered = request.method == "POST" or "step" in sent
    if slug and slug not in BY_SLUG:
        raise Http404(_("There is no such lesson."))
    got_to = "" if is_answered else request.COOKIES.get(LESSON_COOKIE, "")
    lesson = BY_SLUG.get(slug or got_to, LESSONS[0])
    attempt, refusal = attempts.Attempt(lesson), None
    if is_answered:
        try:
            attempt = attempts.resume(lesson, sent.get("step", ""))
            attempt = attempt.answered(read_choice(sent))
        except Refused as refused:
            refusal = refused
    if pages.is_plain_post(request) and not refusal:
        return pages.to_what_was_pressed(request)
    address = reverse("lesson", args=[lesson.slug])
    response = pages.reply(request, "lesson", lesson_frame(attempt), refusal, address=address)
    to_do = (following(lesson) or LESSONS[0]) if attempt.is_done else lesson
    return _remember(request, response, LESSON_COOKIE, to_do.slug, path=reverse("learn"))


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
    state = game.signed()
    if pages.is_plain_post(request) and not refusal and len(state) <= FITS_A_COOKIE:
        return _keeping(request, state, redirect("learn_game"))
    response = pages.reply(request, "game", game_frame(game), refusal)
    return _keeping(request, state, response)


@form_page
@never_cache
def drill_page(request: Request) -> HttpResponse:
    kept = _kept(request, drill.resume) or drill.Round(new_seed())
    round_, refusal = kept, None
    if request.method == "POST":
        try:
            round_ = drill.resume(request.POST.get("state", "")).with_best_of(kept)
            if request.POST.get("do") == "go-on":
                round_ = round_.following(new_seed())
            else:
                round_ = round_.answered(read_choice(request.POST))
        except Refused as refused:
            refusal = refused
    if pages.is_plain_post(request) and not refusal:
        return _keeping(request, round_.signed(), redirect("learn_drill"))
    response = pages.reply(request, "drill", drill_frame(round_), refusal)
    return _keeping(request, round_.signed(), response)


def _kept(request: Request, resume: Callable[[str], T]) -> T | None:
    with suppress(Refused):
        return resume(request.COOKIES.get(COOKIE, ""))
    return None


def _keeping(request: Request, state: str, response: HttpResponse) -> HttpResponse:
    return _remember(request, response, COOKIE, state, path=request.path)  # each page has its own


def _remember(
    request: Request, response: HttpResponse, name: str, value: str, *, path: str
) -> HttpResponse:
    secure = request.is_secure()
    response.set_cookie(
        name, value, KEPT_FOR, path=path, secure=secure, httponly=True, samesite="Lax"
    )
    return response
