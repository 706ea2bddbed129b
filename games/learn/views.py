"""The pages of the lessons, the warm-up and the drill.

Each finds its exercise as this browser left it, hands it to `_drive`, and keeps the result."""

from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django_htmx.http import trigger_client_event
from django_stubs_ext import StrPromise

from games.chance import new_seed
from games.circles import members
from games.daily import runs
from games.models import Circle, Game
from games.pages import Request, form_page
from games.play import looks, sight
from games.play.table import Table
from games.players import counting, middleware, preferences
from games.rules.referee import Mistake
from games.table.engine import draw
from games.words import Refused
from zouave_site.accounts.models import ExtraTime, User

from .attempts import Attempt
from .drill import Drill, Round
from .exercise import Exercise
from .lessons import LESSONS
from .warm_up import Destination, WarmUp, cards_for

E = TypeVar("E", bound=Exercise)

BY_SLUG = {lesson.slug: lesson for lesson in LESSONS}
DRILLS = ("", *Mistake)  # of every mistake, or of only one
IN_THE_ADDRESS = ("for", "step", "extra_time", "do", "on")
LESSON_COOKIE = f"{settings.COOKIE_PREFIX}lesson"
STATE_COOKIE = f"{settings.COOKIE_PREFIX}learning"  # the warm-up and the drill have one each
KEPT_FOR = timedelta(days=365)
TIME_GIVEN: dict[str, StrPromise] = {
    ExtraTime.TRIPLE: gettext_lazy("You have triple time, until you change it under Account."),
    ExtraTime.UNTIMED: gettext_lazy("You have no timing, until you change it under Account."),
}


def _drive(request: Request, exercise: E) -> tuple[E, HttpResponse]:
    """Carry out the request's press, if it has one. Return the new state, and the response.

    A plain form's POST is redirected to a GET of the same table, since Back cannot return to a
    POST. htmx is told that address, so that a reload or Back finds the table as it was left."""
    is_post = request.method == "POST"
    sent = request.POST if is_post else request.GET
    if not is_post and not (exercise.is_in_address and "step" in sent):
        exercise = exercise.interrupted()
        return exercise, _show(request, exercise)
    try:
        exercise = exercise.resumed(sent)  # apart, so that a refused press loses no ground
        exercise = exercise.after(sent)
    except Refused as refusal:
        exercise = exercise.interrupted()
        return exercise, _show(request, exercise, refusal)
    address = _address_of_press(request) if exercise.is_in_address else exercise.address
    if is_post and not request.htmx:
        return exercise, redirect(address)
    response = _show(request, exercise)
    if is_post and exercise.is_in_address:
        trigger_client_event(response, "moved-to", {"address": address})
    return exercise, response


def _address_of_press(request: Request) -> str:
    """The address whose GET repeats this press."""
    fields = request.GET.dict() | request.POST.dict()
    query = {name: fields[name] for name in IN_THE_ADDRESS if name in fields}
    return f"{request.path}?{urlencode(query)}"


def _show(request: Request, exercise: Exercise, refusal: Refused | None = None) -> HttpResponse:
    """The table alone for htmx, and otherwise the page round it."""
    frame = exercise.frame
    table = draw(f"learn/{exercise.name}.jinja", exercise=exercise, frame=frame)
    if request.htmx:
        response = HttpResponse(table)
        if refusal:
            trigger_client_event(response, "refused", {"why": str(refusal)})
        return response
    context = {
        "exercise": exercise,
        "unfurl": _("Learn Zouave in two minutes"),
        "table": table,
        "refusal": refusal,
        "deck_size": frame.felt.view.tops.deck_size,
        "lessons": LESSONS,
    }
    return render(request, "learn/page.html", context, status=400 if refusal else 200)


def _keep(request: Request, response: HttpResponse, name: str, value: str, *, under: str) -> None:
    """Set a cookie for the addresses under the one of this name."""
    path, secure = reverse(under), request.is_secure()
    response.set_cookie(
        name, value, KEPT_FOR, path=path, secure=secure, httponly=True, samesite="Lax"
    )


@form_page
@never_cache
def lesson_page(request: Request, slug: str = "") -> HttpResponse:
    """A lesson. With no slug it is the first or, on arrival, the one that this browser got to."""
    if slug and slug not in BY_SLUG:
        raise Http404(_("There is no such lesson."))
    is_arrival = request.method != "POST" and "step" not in request.GET
    got_to = request.COOKIES.get(LESSON_COOKIE, "") if is_arrival else ""
    attempt, response = _drive(request, Attempt(BY_SLUG.get(slug or got_to, LESSONS[0])))
    if request.method == "POST":  # looking back at a lesson loses no ground
        to_do = (attempt.next_lesson or LESSONS[0]) if attempt.is_done else attempt.lesson
        _keep(request, response, LESSON_COOKIE, to_do.slug, under="learn")
    return response


@form_page
@never_cache
def warm_up_page(request: Request) -> HttpResponse:
    """The warm-up for the game or the circle in `?for=` if the learner may see it, or else for
    today's deal."""
    user = request.user if isinstance(request.user, User) else None
    to = Destination.of(_place_it_is_for(request), user, request.GET.get("extra_time", ""))
    if request.POST.get("do") == "play":
        return _go_on(request, to)
    if request.POST.get("extra_time") in TIME_GIVEN:
        return _give_time(request, to, request.POST["extra_time"])
    cards = Attempt(cards_for(to.deck_size))
    kept_for, _colon, step = request.COOKIES.get(STATE_COOKIE, "").partition(":")
    if to.key and kept_for == to.key:  # they went Back, and have set out for the same game again
        with suppress(Refused):
            cards = cards.resumed({"step": step})
    warm_up, response = _drive(request, WarmUp(cards, to))
    if to.key and request.method == "POST":
        _keep(request, response, STATE_COOKIE, f"{to.key}:{warm_up.cards.step}", under="warm_up")
    return response


def _place_it_is_for(request: Request) -> Table | Circle | None:
    if not (key := request.GET.get("for")):
        return None
    if not (game := Game.objects.filter(pk=key).first()):
        return members.find(key, request.user.pk)
    table = Table(game)
    return table if sight.may_see(game, table.user_ids, request.user) else None


def _give_time(request: Request, to: Destination, chosen: str) -> HttpResponse:
    """Give the learner extra time, and return to the same step of the warm-up."""
    if not to.key and (refusal := middleware.let_in(request)):
        return refusal
    query = request.GET.dict()
    if isinstance(request.user, User):
        preferences.change(request.user, extra_time=chosen)
        messages.info(request, TIME_GIVEN[chosen])
    else:
        query["extra_time"] = chosen
    return redirect(reverse("warm_up", query=query))


def _go_on(request: Request, to: Destination) -> HttpResponse:
    if not to.key and (refusal := middleware.let_in(request)):
        return refusal
    if not isinstance(user := request.user, User):
        return redirect(f"{to.address}?{urlencode(to.carried)}".rstrip("?"))
    preferences.change(user, is_warmed_up=True)
    return redirect(to.address or runs.begin_or_resume(user).game)


@form_page
@never_cache
def drill_page(request: Request) -> HttpResponse:
    """The drill. With `?mistake=<kind>`, its turns have only that kind."""
    user = request.user if isinstance(request.user, User) else None
    mistake = request.GET.get("mistake", "")
    if mistake not in DRILLS:
        raise Http404(_("There is no such kind of mistake."))
    kept = _rounds_kept(request, user)
    round_ = kept.get(mistake) or Round(new_seed(), mistake=mistake)
    drill = Drill(
        round_.taken_up_by(user, kept.values()),
        is_kept=mistake in kept,
        time_factor=looks.TIME_FACTORS[ExtraTime(user.extra_time)] if user else 1,
        has_script=bool(request.htmx),
    )
    drill, response = _drive(request, drill)
    if user:
        counting.keep_drill_bests(user, *drill.round.bests)
    _keep(request, response, STATE_COOKIE + mistake, drill.round.signed(), under="learn_drill")
    return response


def _rounds_kept(request: Request, user: User | None) -> dict[str, Round]:
    """This browser's round of each drill. A visitor's go with them into an account, but one
    player's never go to another."""
    rounds = []
    for mistake in DRILLS:
        with suppress(Refused):
            rounds.append(Round.read(request.COOKIES.get(STATE_COOKIE + mistake, "")))
    return {kept.mistake: kept for kept in rounds if kept.user_id in (None, user and user.pk)}
