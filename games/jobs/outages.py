"""Keeping every wait as long as it was, when the site is down or the system's clock steps."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.db.models.expressions import Combinable
from django.utils import timezone

from games.models import (
    Dispute,
    Game,
    Heartbeat,
    Letter,
    Notice,
    Outage,
    Seat,
    Status,
    TurnReminder,
)
from games.models.game import GameQuerySet
from games.policy import deadlines, looks
from games.state.table import Table

BEAT_EVERY = timedelta(seconds=1)
STALL = timedelta(seconds=4)  # which can already cost a player their card under Snap
MIN_OUTAGE = timedelta(seconds=10)
MAX_SILENCE = timedelta(seconds=15)
TIME_TO_RECONNECT = timedelta(seconds=5)


def clock_is_ticking() -> bool:
    return Heartbeat.objects.filter(at__gt=timezone.now() - MAX_SILENCE).exists()


def beat() -> datetime:
    """Advance the heartbeat. Returns a time up to which every outage has been given back."""
    now = timezone.now()
    if Heartbeat.objects.filter(at__gt=now - BEAT_EVERY, at__lte=now).exists():
        return now
    with transaction.atomic():
        heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
            pk=1, defaults={"at": now}
        )
        now = timezone.now()  # the lock may have been long in coming
        if now - heartbeat.at >= MIN_OUTAGE:
            _give_back(Outage.objects.create(began_at=heartbeat.at, ended_at=now))
        if heartbeat.at - now >= MIN_OUTAGE:
            _follow_step_back(heartbeat.at - now, now)
        if now - heartbeat.at >= STALL:
            restart_cards()
            give_looks_back(running_at=heartbeat.at)
        heartbeat.at = now
        heartbeat.save()
    return now


@transaction.atomic
def restart_cards() -> None:
    """After a stall or a restart, whoever holds a card under Snap gets their time afresh."""
    grace = timezone.now() + looks.NETWORK_MARGIN + TIME_TO_RECONNECT
    counting = _running().filter(card_deadline__isnull=False).lock()
    for table in map(Table, counting):
        seconds = deadlines.snap_seconds(table, table.to_play)
        counting.filter(pk=table.game.pk).revise(card_deadline=grace + timedelta(seconds=seconds))


@transaction.atomic
def give_looks_back(*, running_at: datetime) -> None:
    """A call could not have been heard, so these looks wait to be begun again."""
    cut_short = _running().filter(
        look_began_at__lte=running_at + BEAT_EVERY, look_ends_at__gt=running_at
    )
    cut_short.lock().revise(look_began_at=None, look_ends_at=None)


def _give_back(outage: Outage) -> None:
    lost = outage.ended_at - outage.began_at
    # A table that has moved since the last beat may have set its deadline after the outage, and
    # gains more than it lost. Due times stay as they are: the clock puts off one that is early.
    timed = _running().filter(daily=None)  # a daily run's deadline is the end of its date
    timed.lock().revise(deadline=F("deadline") + lost)
    # Bots and stand-ins count from the last move, and must still leave time to call.
    _running().filter(moved_at__lte=outage.began_at + BEAT_EVERY).update(
        moved_at=F("moved_at") + lost
    )
    Dispute.objects.open().update(lapses_at=F("lapses_at") + lost)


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
