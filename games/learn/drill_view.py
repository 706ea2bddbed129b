"""`/learn/drill/`, or `/learn/drill/?mistake=<kind>` for turns with only that kind."""

from dataclasses import replace

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.policy import looks
from games.progress import counting
from games.rules.referee import Mistake
from games.web.views.base import Request, form_page
from games.words import Refused
from zouave_site.accounts.models import ExtraTime, User

from . import drill, pages
from .drill import Round, Stage
from .drill_drawing import drill_frame
from .signing import new_seed


@form_page
@never_cache
def page(request: Request) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    factor = looks.TIME_FACTORS[ExtraTime(user.extra_time)] if user else 1
    round_, refusal = _as_it_was_left(request, user), None
    if request.method == "POST":
        try:
            round_ = _posted(request, round_)
            round_ = _after(round_, request.POST.get("do"), can_time=bool(factor and request.htmx))
        except Refused as refused:
            refusal = refused
    if user:
        counting.keep_drill_bests(user, *round_.bests)
    address = reverse("learn_drill", query={"mistake": round_.mistake} if round_.mistake else None)
    if pages.is_plain_post(request) and not refusal:
        return pages.keeping(request, round_.signed(), redirect(address))
    response = pages.reply(request, "drill", drill_frame(round_, factor), refusal, address=address)
    return pages.keeping(request, round_.signed(), response)


def _as_it_was_left(request: Request, user: User | None) -> Round:
    """A visitor's best goes with them into an account, but one player's never goes to another."""
    mistake, user_id = request.GET.get("mistake", ""), user.pk if user else None
    if mistake and mistake not in list(Mistake):
        raise Http404(_("There is no such kind of mistake."))
    kept = pages.kept(request, drill.resume)
    if kept is None or kept.user_id not in (None, user_id):
        kept = Round(new_seed(), mistake=mistake)
    elif kept.mistake != mistake:
        kept = kept.afresh(new_seed(), mistake)
    elif kept.stage == Stage.LOOKING and kept.is_timed:  # a reload gives no second look
        kept = replace(kept, seed=new_seed(), stage=Stage.DUE)
    kept = replace(kept, user_id=user_id)
    return kept.knowing_of(user.drill_best, user.drill_best_untimed) if user else kept


def _posted(request: Request, kept: Round) -> Round:
    round_ = drill.resume(request.POST.get("state", ""))
    if round_.user_id not in (None, kept.user_id):
        raise Refused(_("That table could not be read, so here is a new one."))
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
