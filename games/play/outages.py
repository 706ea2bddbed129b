"""Keeping every wait as long as it was, when the site stalls or the system's clock steps.

The clock advances a shared heartbeat to the time up to which every server has answered every tap,
and acts only on times before it. A gap in the heartbeat is given back in the same transaction:

| Gap       | Why                            | Given back                                        |
|-----------|--------------------------------|---------------------------------------------------|
| Under 2 s | The network's margin covers it | Nothing                                           |
| From 2 s  | A reply may have been held up  | The gap, to whatever ends within two minutes, and |
|           |                                | a look that had just begun                        |
| From 5 s  | A tap may have timed out       | Also every look, and each card's whole count      |
| From 10 s | It is an outage                | Also the gap, to every deadline, case and season  |

Several servers each write their time to a row, and one that is silent or far behind is left out.
A site without Redis has one server, which needs no row.
"""

import secrets
import threading
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import F, Min
from django.db.models.expressions import Combinable
from django.db.models.functions import Least
from django.utils import timezone

from games.models import (
    Dispute,
    Game,
    Heartbeat,
    Letter,
    Notice,
    Outage,
    Season,
    Seat,
    Server,
    Status,
    TurnReminder,
)
from games.models.game import GameQuerySet
from games.models.moderation import lock_rows
from zouave_site.config import environment
from zouave_site.server import arrivals

from . import deadlines, looks
from .table import Table

GIVEN_UP_AFTER = timedelta(seconds=10)  # of silence, which then counts as an outage
HUNG_AFTER = timedelta(minutes=1)  # with a tap unanswered, which no page waits so long for
NAME = secrets.token_hex(8)

_reporting = threading.Lock()
BEAT_EVERY = timedelta(seconds=1)
STALL = looks.NETWORK_MARGIN  # which covers any shorter one
TAPS_FAIL = timedelta(seconds=environment.TIMEOUT)  # when they have waited so long for the database
MIN_OUTAGE = GIVEN_UP_AFTER
MAX_SILENCE = timedelta(seconds=15)
PRESSING = timedelta(minutes=2)  # a table whose time ends later than this loses nothing by a stall
TIME_TO_RECONNECT = timedelta(seconds=5)


def answered_until() -> datetime:
    """The time before which every tap that reached any server has been answered."""
    own = arrivals.here.answered_until()
    if not settings.REDIS_URL:
        return own
    now = timezone.now()
    others = Server.objects.exclude(name=NAME).filter(
        heard_at__gt=now - GIVEN_UP_AFTER, answered_until__gt=now - HUNG_AFTER
    )
    return min(own, others.aggregate(until=Min("answered_until"))["until"] or own)


def report_server() -> None:
    if settings.REDIS_URL:
        with _reporting:
            state = {"answered_until": arrivals.here.answered_until(), "heard_at": timezone.now()}
            if not Server.objects.filter(name=NAME).update(**state):
                Server.objects.filter(heard_at__lte=timezone.now() - GIVEN_UP_AFTER).delete()
                Server.objects.create(name=NAME, **state)


def retire_server() -> None:
    """Spare the others their wait for a server that has stopped with no tap unanswered."""
    if settings.REDIS_URL:
        _reporting.acquire()  # and never released, so that no last report brings the row back
        with suppress(DatabaseError):  # then they wait
            Server.objects.filter(name=NAME).delete()


def clock_is_ticking() -> bool:
    return Heartbeat.objects.filter(at__gt=timezone.now() - MAX_SILENCE).exists()


def beat() -> datetime:
    """Advance the heartbeat. Returns a time up to which every tap has been answered, and every
    stall given back."""
    until = answered_until()
    if Heartbeat.objects.filter(at__gt=until - BEAT_EVERY, at__lte=timezone.now()).exists():
        return until
    with transaction.atomic():
        heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
            pk=1, defaults={"at": until}
        )
        until = answered_until()  # the lock may have been long in coming
        now = timezone.now()
        if heartbeat.at - now >= MIN_OUTAGE:
            _follow_step_back(heartbeat.at - now, now)
        elif until - heartbeat.at >= STALL:
            _give_back(heartbeat.at, until)
        heartbeat.at = max(until, min(heartbeat.at, now))
        heartbeat.save()
    return until


def keep_beating() -> bool:
    """Beat apart from the clock, so that a long batch of its own is not taken for a stall."""
    report_server()
    beat()
    return False


def resume() -> None:
    """Make up for a restart. Taps may have been lost, however short the absence was."""
    last_beat = Heartbeat.objects.first()
    report_server()
    beat()
    with transaction.atomic():
        games = _lock_pressing()
        _restart_cards(games)
        if last_beat and not settings.REDIS_URL:  # another server would have heard the calls
            looks.give_looks_back(games, began_by=timezone.now(), ending_after=last_beat.at)


def _give_back(since: datetime, until: datetime) -> None:
    lost = until - since
    if lost >= MIN_OUTAGE:
        games = _running().filter(created_at__lte=until).lock()
        Outage.objects.create(began_at=since, ended_at=until)
        lock_rows(Dispute.objects.open())
        Dispute.objects.open().update(lapses_at=F("lapses_at") + lost)
        seasons = Season.objects.under_way()
        lock_rows(seasons)
        seasons.update(closes_at=F("closes_at") + lost)
    else:
        games = _lock_pressing()
    # A table that has moved since the last beat may have set its deadline after the stall, and
    # gains more than it lost. Due times stay as they are: the clock puts off one that is early.
    games.with_movable_deadline().revise(deadline=F("deadline") + lost)
    # Bots, stand-ins and a live table's pause count from the last move, and leave time to call.
    games.revise(moved_at=Least(F("moved_at") + lost, timezone.now()))
    if lost >= TAPS_FAIL:
        _restart_cards(games)
    else:  # every tap was heard, but the reply that began a count or a look may have been held up
        games.filter(card_deadline__isnull=False).revise(card_deadline=F("card_deadline") + lost)
        games = games.filter(look_began_at__gte=since - BEAT_EVERY)
    # A look that began in the last moments was not held up for long.
    looks.give_looks_back(games, began_by=until - STALL, ending_after=since)


def _restart_cards(games: GameQuerySet) -> None:
    """Whoever holds a card under Snap gets their time afresh."""
    grace = timezone.now() + looks.NETWORK_MARGIN + TIME_TO_RECONNECT
    for table in map(Table, games.filter(card_deadline__isnull=False)):
        count = timedelta(seconds=deadlines.snap_seconds(table, table.to_play))
        Game.objects.filter(pk=table.game.pk).revise(card_deadline=grace + count)


def _lock_pressing() -> GameQuerySet:
    """Lock the games that are soon due, in one go so that their order holds."""
    pressing = Game.objects.filter(due_at__lte=timezone.now() + PRESSING)
    return Game.objects.filter(pk__in=list(pressing.values_list("pk", flat=True))).lock()


def _follow_step_back(step: timedelta, now: datetime) -> None:
    def earlier(*names: str) -> dict[str, Combinable]:
        return {name: F(name) - step for name in names}

    # A table that has moved in the moment since the step has its times right already.
    games = _running().exclude(moved_at__range=(now - BEAT_EVERY, now)).lock()
    Seat.objects.filter(game__in=games).update(**earlier("seen_at", "watching_until"))
    times = earlier(
        "moved_at", "deadline", "card_deadline", "look_began_at", "look_ends_at", "due_at"
    )
    games.revise(**times)
    Notice.objects.update(**earlier("ready_at", "due_at"))
    for waiting in (Letter, TurnReminder):
        waiting.objects.update(**earlier("due_at"))


def _running() -> GameQuerySet:
    return Game.objects.filter(status__in=[Status.WAITING, Status.PLAYING])
