from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.circles import overview
from games.daily import ranking, result, runs
from games.lobby import lists
from zouave_site.accounts.models import User

from .base import PlayerRequest

FINISHED_A_PAGE = 10


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not user.is_authenticated:
        return render(request, "home/visitor.html")
    finished, run = Paginator(lists.own_finished(user), FINISHED_A_PAGE), runs.current(user)
    context = {
        "games": lists.underway(user),
        "kept": lists.keeping_a_seat(user),
        "run": run,
        "summary": run and run.is_finished and result.summary(run),
        "streak": ranking.streak(user, run.date if run else user.today),
        "put_down": runs.put_down(user),
        "memberships": overview.memberships(user),
        "finished": finished.get_page(request.GET.get("page")),
    }
    return render(request, "home/player.html", context | _lobby(user))


@require_safe
@never_cache
@login_required
def lobby(request: PlayerRequest) -> HttpResponse:
    return render(request, "home/lobby.html", _lobby(request.user))


def _lobby(user: User) -> dict[str, object]:
    return {"to_join": lists.tables_to_join(user), "to_watch": lists.games_to_watch(user)}


@require_safe
@login_required
def next_game(request: PlayerRequest) -> HttpResponse:
    for seat in lists.underway(request.user).my_turn:
        if seat.game_id != request.GET.get("after"):
            return redirect(seat.game)
    messages.info(request, "No other game is waiting for you.")
    return redirect("home")


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules.html")


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about.html")
