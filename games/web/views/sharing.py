"""Sharing a result at today's deal, and the page that its link leads to."""

from datetime import date

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from games.access.results import shared_run
from games.daily import runs, sharing, summaries
from games.drawing.scores import Scorecard, tally_of
from games.models import Run
from games.models.daily import first_open_date
from games.web import guests
from zouave_site.accounts import languages
from zouave_site.accounts.models import User

from .base import PlayerRequest, explaining_refusals, form_page, way_in
from .today import is_date_a_guess, today_of


@require_POST
@login_required(redirect_field_name=None)
def share(request: PlayerRequest, day: date) -> HttpResponse:
    run = get_object_or_404(request.user.runs.finished(), date=day)
    sharing.share(run)
    if request.htmx:
        return trigger_client_event(HttpResponse(status=204), "share", _message(run))
    return redirect("shared", run.share_token)


@form_page
@never_cache
def shared(request: HttpRequest, token: str) -> HttpResponse:
    run = shared_run(request.user.pk, share_token=token)
    if run is None:  # whatever the reason, which may be a block
        return render(request, "today/dead_link.html", status=404)
    if request.method == "POST":
        return _take_up(request, run)
    languages.preview_for(request, run.user)
    context = {"shared": run, "summary": summaries.summary(run)}
    if run.user_id == request.user.pk:
        context |= {"scorecard": Scorecard.of(own=run), "message": _message(run)}
    else:
        context |= _challenge(request, run)
    return render(request, "today/shared.html", context)


def _take_up(request: HttpRequest, shared: Run) -> HttpResponse:
    if refusal := guests.let_in(request):
        return refusal
    assert isinstance(request.user, User)
    with explaining_refusals(request):
        return way_in(request, sharing.take_up(request.user, shared).game)
    return redirect(request.path)


def _challenge(request: HttpRequest, shared: Run) -> dict[str, object]:
    """`run` is the viewer's own at the deal that this page is about, which may be their today's."""
    user, today, has_ended = request.user, today_of(request), shared.date < first_open_date()
    same = user.runs.filter(date=shared.date).first() if isinstance(user, User) else None
    if same and same.is_finished:
        return {"scorecard": Scorecard.of(own=same, friends=shared), "compared": same}
    is_same_deal = bool(same and not has_ended) or sharing.can_be_played(shared, today)
    return {
        "scorecard": Scorecard.of(friends=shared),
        "run": runs.current(user) if isinstance(user, User) and not is_same_deal else same,
        "is_same_deal": is_same_deal,
        "has_ended": has_ended,
        "guessed_date": today if is_date_a_guess(request) else None,
    }


def _message(run: Run) -> dict[str, str]:
    line = summaries.line_to_share(run, tally_of(run), run.user.runs.streak(run.date))
    return {"text": line, "url": settings.SITE_URL + reverse("shared", args=[run.share_token])}
