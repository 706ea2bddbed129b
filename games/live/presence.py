"""What each player has seen, and who is watching now."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from itertools import chain

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.models import Drop, Game, Pace, Seat, Status

# An open socket renews this. It runs out by itself, so a crash leaves nobody watching.
WATCHING_LASTS = timedelta(seconds=60)


def note_seen(seat: Seat, version: int, *, recap_from: int | None = None) -> None:
    """A player has opened the table. That shows them rulings too, which have no version."""
    note_all_seen({seat.pk: version})
    Seat.objects.filter(pk=seat.pk).update(seen_at=timezone.now(), recap_from=recap_from)


@transaction.atomic
def note_all_seen(versions: Mapping[int, int]) -> None:
    """Note the version that each of these seats has been shown."""
    games, now = _lock_games_of(versions), timezone.now()
    # A page reports every move that it shows. The ORM is slow to build this, and a statement for
    # each seat would keep moves waiting for the lock.
    rows = ", ".join(["(%s, %s)"] * len(versions))
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH looks (seat, version) AS (VALUES {rows}) "
            "UPDATE games_seat SET seen_version = version, seen_at = %s FROM looks "
            "WHERE id = seat AND COALESCE(seen_version, -1) < version",
            [*chain(*versions.items()), connection.ops.adapt_datetimefield_value(now)],
        )
    # A stand-in may be waiting for someone to have seen the last turn.
    games.filter(seats__number=F("turn"), seats__stand_in=True).update(due_at=now)


@transaction.atomic
def note_watching(seat_ids: Collection[int], *, watching: bool) -> None:
    games, now = _lock_games_of(seat_ids), timezone.now()
    until = now + WATCHING_LASTS if watching else None
    Seat.objects.filter(pk__in=seat_ids, ended_at=None).update(watching_until=until)
    if watching:  # a live game may be waiting for just these players
        games.filter(started_at=None, ended_at=None, pace=Pace.LIVE).update(due_at=now)


def note_drop(seat_id: int) -> None:
    if Seat.objects.filter(pk=seat_id, game__status=Status.PLAYING).exists():
        Drop.objects.create(seat_id=seat_id)


def _lock_games_of(seat_ids: Collection[int]) -> QuerySet[Game]:
    """Moves lock a game before its seats, so this must too."""
    return Game.objects.filter(pk__in=Seat.objects.filter(pk__in=seat_ids).values("game")).lock()
