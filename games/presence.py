"""What each player has seen, and who is watching now."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from .models import Drop, Game, Seat, Status

# An open socket renews this. It runs out by itself, so a crash leaves nobody watching.
WATCHING_LASTS = timedelta(seconds=60)


def note_look(seat: Seat, version: int) -> None:
    """A player has opened the table. That shows them rulings too, which have no version."""
    note_looks({seat.pk: version})
    Seat.objects.filter(pk=seat.pk).update(seen_at=timezone.now())


def note_looks(versions: Mapping[int, int]) -> None:
    """Note the version that each of these seats has been shown."""
    now = timezone.now()
    by_version = defaultdict(list)
    for seat_id, version in versions.items():
        by_version[version].append(seat_id)
    with _locking_games_of(list(versions)) as games:
        for version, seat_ids in by_version.items():
            behind = Seat.objects.filter(pk__in=seat_ids).exclude(seen_version__gte=version)
            behind.update(seen_version=version, seen_at=now)
        # A stand-in may be waiting for just this look.
        games.filter(seats__number=F("turn"), seats__stand_in=True).update(due_at=now)


def note_watching(seat_ids: Iterable[int], *, watching: bool) -> None:
    seat_ids = list(seat_ids)
    until = timezone.now() + WATCHING_LASTS if watching else None
    with _locking_games_of(seat_ids):
        Seat.objects.filter(pk__in=seat_ids, ended_at=None).update(watching_until=until)


def note_drop(seat_id: int) -> None:
    if Seat.objects.filter(pk=seat_id, game__status=Status.PLAYING).exists():
        Drop.objects.create(seat_id=seat_id)


@contextmanager
def _locking_games_of(seat_ids: list[int]) -> Iterator[QuerySet[Game]]:
    """Moves lock a game before its seats. Doing the same here rules out a deadlock."""
    games = Game.objects.filter(pk__in=Seat.objects.filter(pk__in=seat_ids).values("game"))
    with transaction.atomic():
        list(games.select_for_update().order_by("pk").values_list("pk"))
        yield games
