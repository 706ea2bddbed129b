from datetime import date

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.daily import ranking, result, runs
from games.models import DailyDeal, Run
from games.models.daily import first_open_date
from games.notices import mornings, reach
from zouave_site.accounts.models import User

from .base import PlayerRequest, form_page


@form_page
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        if request.method == "POST":
            return redirect_to_login(request.path)
        return _page(request, timezone.localdate(), None, is_today=True)
    if request.method == "POST":
        return redirect(runs.begin_or_resume(user).game)
    run = runs.current(user)
    return _page(request, run.date if run else user.today, run, is_today=True)


@require_safe
@never_cache
@login_required
def past(request: PlayerRequest, day: date) -> HttpResponse:
    user = request.user
    run = user.runs.filter(date=day).first()
    if day >= user.today:
        if run or day == user.today:
            return redirect("today")
        raise Http404("That day has not come yet.")
    return _page(request, day, run, is_today=False)


@require_POST
@login_required(redirect_field_name=None)
def reminder(request: PlayerRequest) -> HttpResponse:
    user, wanted = request.user, "stop" not in request.POST
    mornings.choose(user, wanted=wanted)
    if wanted and not reach.reachable([user.pk]):
        messages.warning(request, "No notice can reach you yet. Choose a way here.")
        return redirect("notices")
    messages.success(request, "Your choice is saved.")
    return redirect("today")


def _page(request: HttpRequest, day: date, run: Run | None, *, is_today: bool) -> HttpResponse:
    user = request.user
    context = {
        "day": day,
        "day_before": DailyDeal.objects.filter(date__lt=day).aggregate(day=Max("date"))["day"],
        "is_today": is_today,
        "shows_runs": day < first_open_date(),
        "run": run,
    }
    if user.is_authenticated or settings.SIGNUP == "open":
        context["ranking"] = ranking.of_everyone(day)
    if isinstance(user, User):
        streak = ranking.streak(user, day)
        context |= {"streak": streak, "is_reminded": mornings.is_wanted(user)}
        if run and run.is_finished:
            context |= {
                "summary": result.summary(run),
                "rank": ranking.rank_of(run),
                "faults": result.shown_faults(run),
                "line": result.line_to_share(run, streak),
            }
    return render(request, "today/page.html", context)
