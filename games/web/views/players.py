from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, F, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.access import moderators
from games.lobby import lists
from games.models import Block, Rating, Seat
from games.players import blocks
from games.rules import Refused
from zouave_site.accounts import names
from zouave_site.accounts.models import User

from .base import PlayerRequest, View

LEADERS = 100
RECENT_GAMES = 10


def private_on_a_closed_site(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        return (login_required(view) if settings.SIGNUP == "invite" else view)(request, **kwargs)

    return guarded


def find_player(name: str) -> User:
    return get_object_or_404(User, name_key=names.key(name), deleted=False)


@require_safe
@private_on_a_closed_site
def leaderboard(request: HttpRequest) -> HttpResponse:
    ratings = Rating.objects.filter(user__is_active=True).select_related("user")
    context = {"leaders": ratings.order_by("-points", "user")[:LEADERS]}
    return render(request, "players/leaderboard.html", context)


@require_safe
@private_on_a_closed_site
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, visitor = find_player(name), request.user
    recent = lists.finished(player)
    if not moderators.is_moderator(visitor):
        shared = Seat.objects.filter(user=visitor.pk, user__isnull=False).values("game")
        recent = recent.filter(Q(game__listed=True) | Q(game__in=shared))
    results = player.seats.filter(place__isnull=False).aggregate(
        games=Count("pk"),
        wins=Count("pk", filter=Q(place=1)),
        last=Count("pk", filter=Q(place=F("game__seat_count"))),
        **{n: Sum(n, default=0) for n in ("right_calls", "false_calls", "times_zouaved")},
    )
    context = {
        "player": player,
        "rating": Rating.objects.filter(user=player).first(),
        "results": results,
        "recent": recent[:RECENT_GAMES],
        "blocked": Block.objects.filter(blocker=visitor.pk, blocked=player).exists(),
    }
    return render(request, "players/profile.html", context)


@require_POST
@login_required(redirect_field_name=None)
def block(request: PlayerRequest, name: str) -> HttpResponse:
    player = find_player(name)
    try:
        if "unblock" in request.POST:
            blocks.unblock(request.user, player)
        else:
            blocks.block(request.user, player)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(player)
