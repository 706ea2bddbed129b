"""The leaderboard, a player's profile, and what others can do from it."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.daily import runs, summaries
from games.home import lists
from games.lobby import opening
from games.models import Rating, Seat, moderators
from games.pages import PlayerRequest, View, explaining_refusals
from zouave_site.accounts import names
from zouave_site.accounts.models import Name, User

from . import blocks, progress, ratings
from .progress import Report

LEADERS = 100
NEWCOMERS = 50
RECENT_GAMES = 10


def private_on_a_closed_site(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        return (login_required(view) if settings.SIGNUP == "invite" else view)(request, **kwargs)

    return guarded


def find_player(name: str) -> User:
    """The player who has this name, or used to."""
    players = User.objects.filter(deleted=False, is_guest=False)
    held = Name.objects.filter(key=names.key(name), forbidden=False).values("user")
    return players.filter(name_key=names.key(name)).first() or get_object_or_404(
        players, pk__in=held
    )


@require_safe
@private_on_a_closed_site
def leaderboard(request: HttpRequest) -> HttpResponse:
    context = {
        "leaders": ratings.leaders(provisional=False)[:LEADERS],
        "newcomers": ratings.leaders(provisional=True)[:NEWCOMERS],
    }
    return render(request, "players/leaderboard.html", context)


@require_safe
@never_cache
@private_on_a_closed_site
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, visitor = find_player(name), request.user
    if names.key(name) != player.name_key:
        return redirect(player)
    recent = lists.finished(player)
    if visitor != player and not moderators.is_moderator(visitor):
        shared = Seat.objects.filter(game=OuterRef("game"), user=visitor.pk or 0)
        recent = recent.filter(Q(game__listed=True) | Exists(shared))
    rating, report = Rating.objects.filter(user=player).first(), Report(player)
    daily = summaries.record_of(player, visitor.pk)
    context: dict[str, object] = {
        "player": player,
        "rating_chart": progress.rating_chart(rating),
        "stats": progress.stats(report, rating, daily),
        "daily": daily,
        "recent": recent[:RECENT_GAMES],
        "playing": lists.on_show(player),
    }
    if visitor == player:
        drawn, run = progress.month_charts(report.months), runs.current(player)
        context |= {
            "has_had_todays": run and run.game.ended_at,
            "report": report,
            "charts": drawn,
            "month_rows": progress.month_rows(report.months, drawn),
        }
    elif isinstance(visitor, User):
        context |= {
            "between_us": ratings.head_to_head(visitor, player),
            "may_invite": opening.may_invite(visitor, player),
            "blocked": visitor.blocks.filter(blocked=player).exists(),
        }
    return render(request, "players/profile.html", context)


@require_POST
@login_required(redirect_field_name=None)
def invite(request: PlayerRequest, name: str) -> HttpResponse:
    player = find_player(name)
    with explaining_refusals(request):
        return redirect(
            opening.invite(request.user, player, three_deals=request.POST.get("deals") == "3")
        )
    return redirect(player)


@require_POST
@login_required(redirect_field_name=None)
def block(request: PlayerRequest, name: str) -> HttpResponse:
    player = find_player(name)
    with explaining_refusals(request):
        if "unblock" in request.POST:
            blocks.unblock(request.user, player)
        else:
            blocks.block(request.user, player)
    return redirect(player)
