"""One flow through every game that waits. The session keeps how far it has got."""

import time
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.daily import runs
from games.models import Game, Seat
from games.notices import reach
from games.pages import PlayerRequest
from games.play.table import Table
from games.table.guards import players_only
from zouave_site.accounts.models import User

from . import lists, visits
from .visits import not_passed

LASTS = 3600  # seconds; after that a player is on another visit
A_STEP = 10  # seconds, from the flow's redirect to its table
MAX_PASSED = 200
OFFER_STANDS_FOR = timedelta(minutes=30)  # so that a reload does not lose the question


@dataclass
class Flow:
    since: float
    passed: dict[str, int] = field(default_factory=dict)  # each game's version then, in order
    stepped_at: float = 0
    has_ended: bool = False


def _stored(request: HttpRequest) -> Flow:
    return Flow(**request.session.get("flow", {"since": 0}))


def _under_way(request: HttpRequest) -> Flow:
    """A player who came straight to a table, as from a notice, is in a flow as well."""
    stored, earliest = _stored(request), time.time() - LASTS
    if stored.has_ended or stored.stepped_at < earliest:
        return Flow(since=max(stored.since, stored.stepped_at, earliest))
    return stored


def add_to_page(
    request: HttpRequest, table: Table, seat: Seat | None, response: Any, **kwargs: object
) -> None:
    """Give a table's page its step to the player's next game."""
    if response.context_data["recap"] and table.game.kind.is_slow:
        _note_arrival(request)
    response.context_data |= way_on(request, table, seat)


def _note_arrival(request: HttpRequest) -> None:
    """Begin a visit at a slow table that has moved on, unless the flow led the player there or they
    came from another table."""
    came_from = urlsplit(request.headers.get("Referer", "")).path
    if not came_from.startswith("/games/") and _stored(request).stepped_at < time.time() - A_STEP:
        request.session["flow"] = asdict(Flow(since=time.time()))


@require_safe
@never_cache
@login_required
def next_game(request: PlayerRequest) -> HttpResponse:
    """Lead to the next game that waits. Without `after`, the flow begins afresh."""
    user, following = request.user, None
    if after := Game.objects.filter(pk=request.GET.get("after", "")).first():
        stored = _stored(request)
        is_repeat = [*stored.passed][-1:] == [after.pk] and stored.stepped_at > time.time() - 60
        progress = stored if is_repeat else _under_way(request)
        earlier = [each for each in progress.passed.items() if each[0] != after.pk]
        progress.passed = dict([*earlier, (after.pk, after.version)][-MAX_PASSED:])
        if seat := after.has_several_deals and after.seats.filter(user=user).first():
            following = visits.next_deal(Table(after, []), seat, progress.passed)
    else:
        progress = Flow(since=time.time())
    if not following and (waiting := not_passed(lists.turns(user), progress.passed)):
        following = Game(pk=waiting[0].game_id)
    progress.stepped_at, progress.has_ended = time.time(), not following
    request.session["flow"] = asdict(progress)
    request.session.pop("way_back", None)
    return redirect(following or "flow_done")


@require_safe
@never_cache
@login_required
def done(request: PlayerRequest) -> HttpResponse:
    user, progress = request.user, _stored(request)
    told = visits.visits(user, [*progress.passed], datetime.fromtimestamp(progress.since, UTC))
    if not told:
        return redirect("home")
    run, turns = runs.current(user), lists.turns(user)
    context = {
        "visits": told,
        "cards": sum(visit.cards for visit in told),
        "catches": sum(visit.catches for visit in told),
        "waiting": turns,
        "turns": lists.count_slow(turns),
        "has_missed": any(visit.has_missed for visit in told),
        "run": run,
        "has_deal_to_play": not (run and run.game.ended_at),
    }
    return render(request, "home/done.html", context)


@require_safe
@never_cache
@players_only
def onward(request: PlayerRequest, table: Table) -> HttpResponse:
    seat = table.seat_of(request.user.pk)
    return render(request, "home/onward.html", {"game": table.game, **way_on(request, table, seat)})


def way_on(request: HttpRequest, table: Table, seat: Seat | None) -> dict[str, object]:
    """A player's next step once this table needs no more of them, for `home/onward.html`."""
    game = table.game
    if seat is None or seat.user is None or not game.kind.is_slow:
        return {}
    progress, turns = _under_way(request), lists.turns(seat.user)
    others = not_passed(
        [one for one in turns if one.first_deal_id != game.first_deal_id], progress.passed
    )
    next_deal = visits.next_deal(table, seat, progress.passed)
    is_at_rest = seat.number != game.awaited
    is_visit_over = (seat.has_played or not is_at_rest) and not (next_deal or others)
    asks = reach.is_possible() and is_visit_over and _should_offer_notices(table, seat)
    if asks and is_at_rest:
        unasked = User.objects.filter(pk=seat.user.pk, offer_ends_at=None)
        unasked.update(offer_ends_at=timezone.now() + OFFER_STANDS_FOR)
    rivals = Table.read(others[0].game_id).seats if others and not next_deal else []
    return {
        "has_way_on": True,
        "turns": lists.count_slow(turns),
        "next_deal": next_deal,
        "left": len(others) + bool(next_deal),
        "rival": min(
            rivals, key=lambda one: (one.user_id == seat.user_id, one.is_bot), default=None
        ),
        "is_in_flow": bool(progress.stepped_at or (game.ended_at and not game.is_wholly_over)),
        "offers_notices": asks,
    }


@require_safe
@login_required
def offer_to_tell(request: PlayerRequest) -> HttpResponse:
    _note_offer_taken_up(request.user)
    onward = reverse("next_game", query={"after": request.GET.get("after", "")})
    # For the page of addresses. Given a `next`, allauth would drop one on asking for a password.
    request.session["way_back"] = onward
    return render(request, "notices/offer.html", {"onward": onward})


def _should_offer_notices(table: Table, seat: Seat) -> bool:
    """Whether to ask once this player's turn at this table is over."""
    user = seat.user
    assert user
    if user.is_guest or (user.offer_ends_at and user.offer_ends_at <= timezone.now()):
        return False
    is_waited_for = table.has_several_people and table.holds_cards(seat)
    if not is_waited_for or table.has_played_last_card(seat):
        return False
    has_chosen = user.inboxes.exists()
    return not has_chosen and not reach.reachable([user.pk])


def _note_offer_taken_up(user: User) -> None:
    User.objects.filter(pk=user.pk).update(offer_ends_at=timezone.now())
