"""Today's deal, earlier dates, the calendar, and a shared result's page."""

from contextlib import suppress
from datetime import date
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from games import words
from games.models import Run
from games.models.daily import DAY, ends_everywhere, first_open_date
from games.notices import reach
from games.pages import PlayerRequest, explaining_refusals, form_page, way_in
from games.players import middleware
from zouave_site.accounts import languages, zones
from zouave_site.accounts.models import User

from . import calendar, deals, faults, notices, ranking, runs, sharing, summaries
from .overlay import Scorecard
from .scoring import tally_of
from .sharing import shared_run


@form_page
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    user = request.user
    if request.method == "POST":
        return _play(request, None)
    run = runs.current(user) if isinstance(user, User) else None
    return _page(request, run.date if run else today_of(request), run, is_today=True)


@form_page
@never_cache
def past(request: HttpRequest, day: date) -> HttpResponse:
    user = request.user
    if request.method == "POST":
        return _play(request, day)
    if not isinstance(user, User):
        return _for_a_visitor(request, day)
    latest = runs.current(user)
    if day == (latest.date if latest else user.today):
        return redirect("today")
    run = user.runs.filter(date=day).first()
    if day > user.today and not run:
        raise Http404(_("That day has not come yet."))
    return _page(request, day, run, is_today=False)


@require_safe
@never_cache
@login_required
def month(request: PlayerRequest) -> HttpResponse:
    asked = None
    with suppress(ValueError):
        asked = date.fromisoformat(f"{request.GET.get('month')}-01")
    user = request.user
    context = {"month": calendar.month_of(user, asked), "practices": runs.practices_under_way(user)}
    return render(request, "daily/calendar.html", context)


def today_of(request: HttpRequest) -> date:
    if isinstance(request.user, User):
        return request.user.today
    return timezone.localdate(timezone=ZoneInfo(zones.of_browser(request) or "UTC"))


def is_date_a_guess(request: HttpRequest) -> bool:
    """Whether the reader's time zone is only inferred, so that a script should check the date."""
    return not (isinstance(request.user, User) and request.user.chose_time_zone)


def _for_a_visitor(request: HttpRequest, day: date) -> HttpResponse:
    today = today_of(request)
    if day in (today, today + DAY):  # their zone may not be known yet
        return redirect("today")
    if first_open_date() <= day < today:
        return _page(request, day, None, is_today=False)
    return redirect_to_login(request.path)


def _play(request: HttpRequest, day: date | None) -> HttpResponse:
    is_visitor = not request.user.is_authenticated
    has_ended = day is not None and day < first_open_date()
    if (
        is_visitor
        and day
        and not (runs.may_practise(day) if has_ended else day <= today_of(request))
    ):
        messages.error(request, _("That date's deal cannot be played now. Here is today's."))
        return redirect("today")  # before a guest is made for nothing
    if refusal := middleware.let_in(request):
        return refusal
    assert isinstance(request.user, User)
    with explaining_refusals(request):
        if day and has_ended:
            return way_in(request, runs.begin_or_resume_practice(request.user, day))
        return way_in(request, runs.begin_or_resume(request.user, day).game)
    return redirect("today")


@require_POST
@login_required(redirect_field_name=None)
def reminder(request: PlayerRequest) -> HttpResponse:
    user, wanted = request.user, "stop" not in request.POST
    notices.choose(user, wanted=wanted)
    if wanted and not reach.reachable([user.pk]):
        messages.warning(request, _("No notice can reach you yet. Choose a way here."))
        return redirect("notices")
    messages.success(request, _("Your choice is saved."))
    return redirect("today")


def _page(request: HttpRequest, day: date, run: Run | None, *, is_today: bool) -> HttpResponse:
    user, has_ended = request.user, day < first_open_date()
    context: dict[str, object] = {
        "title": _("Today's deal") if is_today else _title_of(day),
        "unfurl": _("Today's deal at Zouave"),
        "day": day,
        "is_today": is_today,
        "is_date_a_guess": is_today and not run and is_date_a_guess(request),
        "shows_runs": has_ended,
        "open_until": None if has_ended else ends_everywhere(day),
        "run": run,
        "recruits": [seat.portrait for seat in deals.recruits(day)],
    }
    if user.is_authenticated or settings.SIGNUP == "open":
        context["ranking"] = ranking.of_everyone(day)
    if isinstance(user, User):
        context |= {
            "known": ranking.of_people_known_to(user, day),
            "streak": user.runs.streak(day) if run or not has_ended else 0,
            "is_reminded": notices.is_wanted(user),
        }
        if has_ended and runs.may_practise(day):
            context |= {
                "may_practise": True,
                "practice": runs.practices_under_way(user).filter(daily=day).exists(),
            }
        if is_today:
            context["put_down"] = runs.put_down(user)
            context["is_next_at_midnight"] = day == user.today
        if run and run.is_finished:
            context |= {
                "scorecard": Scorecard.of(own=run),
                "rank": ranking.rank_of(run),
                "faults": faults.shown_faults(run),
            }
    return render(request, "daily/page.html", context)


def _title_of(day: date) -> str:
    return _("The deal of %(date)s") % {"date": words.day_and_month(day)}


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
def shared_page(request: HttpRequest, token: str) -> HttpResponse:
    run = shared_run(request.user.pk, share_token=token)
    if run is None:  # whatever the reason, which may be a block
        return render(request, "daily/dead_link.html", status=404)
    if request.method == "POST":
        return _take_up(request, run)
    languages.preview_for(request, run.user)
    context = {"shared": run, "summary": summaries.summary(run)}
    if run.user_id == request.user.pk:
        context |= {"scorecard": Scorecard.of(own=run), "message": _message(run)}
    else:
        context |= _challenge(request, run)
    return render(request, "daily/shared.html", context)


def _take_up(request: HttpRequest, shared: Run) -> HttpResponse:
    if refusal := middleware.let_in(request):
        return refusal
    assert isinstance(request.user, User)
    with explaining_refusals(request):
        return way_in(request, sharing.take_up(request.user, shared).game)
    return redirect(request.path)


def _challenge(request: HttpRequest, shared: Run) -> dict[str, object]:
    """What a shared result shows anyone else. `run` is the viewer's own at the deal that this page
    is about, which may be their today's."""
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
