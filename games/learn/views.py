"""A POST carries the state so far, and the button that was pressed. A cookie keeps the first game
and the drill, so that a GET finds them as they were left.

A plain form's POST is redirected to a GET of the same table, since Back cannot return to a POST.
Where there is no cookie, that GET's address says what was pressed."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

from allauth.account.utils import get_next_redirect_url
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import trigger_client_event

from games import words
from games.drawing.engine import draw
from games.rules.actions import read_spot
from games.web.views.base import Request, form_page
from games.words import Refused
from zouave_site.web.context import site

from . import attempts, drill, practice
from .choices import read_choice
from .drawing import LearnerFrame, LessonFrame, Visitor, drill_frame, game_frame, lesson_frame
from .lessons import LESSONS
from .signing import new_seed
from .sitting import sitting_frame

COOKIE = "learning"
KEPT_FOR = timedelta(days=365)
FITS_A_COOKIE = 4000  # bytes; only a game of great length needs more

T = TypeVar("T")


@form_page
@never_cache
def lesson_page(request: Request, slug: str = LESSONS[0].slug) -> HttpResponse:
    lesson = next((lesson for lesson in LESSONS if lesson.slug == slug), None)
    if lesson is None:
        raise Http404(_("There is no such lesson."))
    attempt, refusal = attempts.Attempt(lesson), None
    sent = _sent(request)
    if request.method == "POST" or "step" in sent:
        try:
            attempt = attempts.resume(lesson, sent.get("step", ""))
            attempt = attempt.answered(read_choice(sent))
        except Refused as refused:
            refusal = refused
    if _is_plain_post(request) and not refusal:
        return _to_what_was_pressed(request)
    return _reply(request, "lesson", lesson_frame(attempt), refusal)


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
    if _is_plain_post(request) and not refusal and len(state) <= FITS_A_COOKIE:
        return _keeping(request, state, redirect("learn_game"))
    response = _reply(request, "game", game_frame(game, _visitor(request)), refusal)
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
    if _is_plain_post(request) and not refusal:
        return _keeping(request, round_.signed(), redirect("learn_drill"))
    response = _reply(request, "drill", drill_frame(round_), refusal)
    return _keeping(request, round_.signed(), response)


@form_page
@never_cache
def sitting_page(request: Request) -> HttpResponse:
    sent, back = _sent(request), get_next_redirect_url(request)
    try:
        with words.refusing():
            on = read_spot(sent["on"]) if "on" in sent else None
        frame, refusal = sitting_frame(sent.get("do"), on, back), None
    except Refused as refused:
        frame, refusal = sitting_frame(None, None, back), refused
    if _is_plain_post(request) and not refusal:
        return _to_what_was_pressed(request)
    return _reply(request, "sitting", frame, refusal)


def _sent(request: Request) -> QueryDict:
    return request.POST if request.method == "POST" else request.GET


def _is_plain_post(request: Request) -> bool:
    return request.method == "POST" and not request.htmx


def _to_what_was_pressed(request: Request) -> HttpResponse:
    query = {name: request.POST[name] for name in ("step", "do", "on") if name in request.POST}
    if back := get_next_redirect_url(request):
        query["next"] = back
    return redirect(f"{request.path}?{urlencode(query)}")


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


def _visitor(request: Request) -> Visitor:
    return Visitor(request.user.is_authenticated, may_sign_up=not site(request)["by_invitation"])


def _reply(
    request: Request, kind: str, frame: LearnerFrame, refusal: Refused | None
) -> HttpResponse:
    """The table alone for htmx, and otherwise the page round it."""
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
        "table": table,
        "refusal": refusal,
        "deck_size": frame.felt.view.tops.deck_size,
        "lessons": LESSONS,
        "lesson": frame.attempt.lesson if isinstance(frame, LessonFrame) else None,
        "for_real": draw("learn/for_real.jinja", visitor=_visitor(request), style="small"),
    }
    return render(request, "learn/page.html", context, status=400 if refusal else 200)
