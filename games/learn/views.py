"""The lessons and the first game. A POST carries the state so far, and the button that
was pressed. Cookies keep the learner's place, so that a GET finds things as they were left."""

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.web.views.base import Request, form_page
from games.words import Refused

from . import attempts, pages, practice
from .choices import read_choice
from .drawing import game_frame, lesson_frame
from .lessons import LESSONS, following
from .signing import new_seed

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
    if pages.is_plain_post(request) and not refusal:
        return pages.to_what_was_pressed(request)
    address = reverse("lesson", args=[lesson.slug])
    response = pages.reply(request, "lesson", lesson_frame(attempt), refusal, address=address)
    to_do = (following(lesson) or LESSONS[0]) if attempt.is_done else lesson
    return pages.remember(request, response, LESSON_COOKIE, to_do.slug, path=reverse("learn"))


@form_page
@never_cache
def game_page(request: Request) -> HttpResponse:
    game, refusal = practice.deal(new_seed()), None
    if request.method != "POST":
        game = pages.kept(request, practice.resume) or game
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
        return pages.keeping(request, state, redirect("learn_game"))
    response = pages.reply(request, "game", game_frame(game), refusal)
    return pages.keeping(request, state, response)
