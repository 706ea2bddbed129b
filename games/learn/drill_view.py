"""`/learn/drill/`, or `/learn/drill/?mistake=<kind>` for turns with only that kind."""

from dataclasses import replace

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.chance import new_seed
from games.pages import Request, form_page
from games.play import looks
from games.play.stale import MOVED_ON
from games.players import figures
from games.rules.referee import Mistake
from games.words import Refused
from zouave_site.accounts.models import ExtraTime, User

from . import drill, pages
from .drill import Round, Stage
from .drill_drawing import drill_frame

KINDS = ("", *Mistake)  # of drill: every mistake, or only one


@form_page
@never_cache
def page(request: Request) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    factor = looks.TIME_FACTORS[ExtraTime(user.extra_time)] if user else 1
    mistake = request.GET.get("mistake", "")
    if mistake not in KINDS:
        raise Http404(_("There is no such kind of mistake."))
    runs, refusal = _runs_kept(request, user), None
    round_ = _taken_up(runs.get(mistake) or Round(new_seed(), mistake=mistake), runs, user)
    if request.method == "POST":
        try:
            round_ = _posted(request, round_, is_kept=mistake in runs)
            round_ = _after(round_, request.POST.get("do"), can_time=bool(factor and request.htmx))
        except Refused as refused:
            refusal = refused
    if (refusal or request.method != "POST") and round_.stage == Stage.LOOKING and round_.is_timed:
        round_ = replace(round_, seed=new_seed(), stage=Stage.DUE)  # no turn is shown twice
    if user:
        figures.keep_drill_bests(user, *round_.bests)
    address = reverse("learn_drill", query={"mistake": mistake} if mistake else None)
    if pages.is_plain_post(request) and not refusal:
        response: HttpResponse = redirect(address)
    else:
        frame = drill_frame(round_, factor)
        response = pages.reply(request, "drill", frame, refusal, address=address)
    return pages.keeping(request, round_.signed(), response, slot=mistake)


def _runs_kept(request: Request, user: User | None) -> dict[str, Round]:
    """This browser's run of each kind. A visitor's go with them into an account, but one player's
    never go to another."""
    runs = (pages.kept(request, drill.resume, slot=kind) for kind in KINDS)
    return {run.mistake: run for run in runs if run and run.user_id in (None, user and user.pk)}


def _taken_up(round_: Round, runs: dict[str, Round], user: User | None) -> Round:
    """As this reader's, with their best scores from any run."""
    for run in runs.values():
        round_ = round_.knowing_of(*run.bests)
    if user is None:
        return round_
    return replace(round_, user_id=user.pk).knowing_of(user.drill_best, user.drill_best_untimed)


def _posted(request: Request, kept: Round, *, is_kept: bool) -> Round:
    round_ = drill.resume(request.POST.get("state", ""))
    if round_.user_id not in (None, kept.user_id):
        raise Refused(_("That table could not be read, so here is a new one."))
    if is_kept and (round_.seed, round_.stage) != (kept.seed, kept.stage):  # an older tab's
        raise Refused(MOVED_ON)
    return replace(round_, user_id=kept.user_id).knowing_of(*kept.bests)


def _after(round_: Round, pressed: str | None, *, can_time: bool) -> Round:
    match pressed:
        case "watch" | "list":
            return round_.watched(is_timed=can_time and pressed == "watch")
        case "call" | "stand":
            return round_.answered(calls=pressed == "call")
        case "go-on":
            return replace(round_.following(new_seed()), is_timed=round_.is_timed and can_time)
    raise Refused(_("Call this turn, or let it stand."))
