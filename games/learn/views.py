"""The lessons and the first game. A POST carries the state so far, and the button that
was pressed. Cookies keep the learner's place, so that a GET finds things as they were left."""

from django.conf import settings
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.chance import new_seed
from games.pages import Request, form_page
from games.play.stale import MOVED_ON
from games.words import Refused

from . import attempts, pages, practice
from .choices import read_choice
from .drawing import game_frame, lesson_frame
from .lessons import LESSONS, following
from .practice import Practice

BY_SLUG = {lesson.slug: lesson for lesson in LESSONS}
LESSON_COOKIE = f"{settings.COOKIE_PREFIX}lesson"
FITS_A_COOKIE = 4000  # bytes; only a game of great length needs more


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
    address = reverse("lesson", args=[lesson.slug])
    response = pages.pressed(request, "lesson", lesson_frame(attempt), refusal, address=address)
    if request.method != "POST":  # looking back at a lesson loses no ground
        return response
    to_do = (following(lesson) or LESSONS[0]) if attempt.is_done else lesson
    return pages.remember(request, response, LESSON_COOKIE, to_do.slug, path=reverse("learn"))


@form_page
@never_cache
def game_page(request: Request) -> HttpResponse:
    kept, refusal = pages.kept(request, practice.resume), None
    game = kept or practice.deal(new_seed())
    if request.method == "POST":
        try:
            game = _posted(request, kept)
            game = _after(game, request.POST)
        except Refused as refused:
            refusal = refused
    game = game.caught_up(card_by_card=bool(request.htmx))
    state = game.signed()
    if pages.is_plain_post(request) and not refusal and len(state) <= FITS_A_COOKIE:
        return pages.keeping(request, state, redirect("learn_game"))
    response = pages.reply(request, "game", game_frame(game), refusal)
    return pages.keeping(request, state, response)


def _posted(request: Request, kept: Practice | None) -> Practice:
    """A page may be ahead of the cookie, once its game is too long for one, but not behind."""
    game = practice.resume(request.POST.get("state", ""))
    if kept and (game.seed != kept.seed or len(game.actions) < len(kept.actions)):
        raise Refused(MOVED_ON)
    return game


def _after(game: Practice, sent: QueryDict) -> Practice:
    match sent.get("do"):
        case "again":
            return practice.deal(new_seed())
        case "go-on":
            return game.after_a_bot()
    return game.after(read_choice(sent))
