"""Who is watching now, and what each player has seen.

`here` knows this for the sockets of this process. The `note_` functions write it to the seats,
where every server can read it."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Protocol, TypeVar

from django.db import transaction
from django.db.models import Case, F, QuerySet, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Drop, Game, Pace, Seat, Status
from games.notices import news

from . import publishing

# An open socket renews this. It runs out by itself, so a crash leaves nobody watching.
WATCHING_LASTS = timedelta(seconds=60)

S = TypeVar("S")


class Watcher(Protocol):
    @property
    def watching_seat(self) -> int | None:
        """The id of the viewer's seat, while their page shows its table."""


class Presence:
    """The open sockets, and what they have reported since `upkeep` last saved it.

    It must be used from the server's event loop."""

    def __init__(self) -> None:
        self._sockets: set[Watcher] = set()
        self._seen: dict[int, int] = {}  # a version for each seat
        self._came_or_went: set[int] = set()  # seats

    def add(self, socket: Watcher) -> None:
        self._sockets.add(socket)

    def discard(self, socket: Watcher) -> None:
        self._sockets.discard(socket)

    def sockets(self, kind: type[S]) -> list[S]:
        return [socket for socket in self._sockets if isinstance(socket, kind)]

    def watching_seats(self) -> set[int]:
        return {seat_id for socket in self._sockets if (seat_id := socket.watching_seat)}

    def saw(self, seat_id: int, version: int) -> None:
        self._seen[seat_id] = version

    def came_or_went(self, seat_id: int) -> None:
        self._came_or_went.add(seat_id)

    def take_seen(self) -> dict[int, int]:
        seen, self._seen = self._seen, {}
        return seen

    def take_arrivals_and_departures(self) -> tuple[set[int], set[int]]:
        """A player who closes one of two pages has not departed."""
        seat_ids, self._came_or_went = self._came_or_went, set()
        watching = self.watching_seats() if seat_ids else set()
        return seat_ids & watching, seat_ids - watching


here = Presence()


def note_seen(seat: Seat, version: int, *, recap_from: int | None = None) -> None:
    """Note that a player has opened the table, and from where they had to catch up."""
    note_all_seen({seat.pk: version})
    Seat.objects.filter(pk=seat.pk).update(recap_from=recap_from)


def note_news_seen(user_id: int, game: Game) -> bool:
    """Use up the news that an open page has shown, unless a later revision may have more. Says
    whether it could."""
    is_latest = Game.objects.filter(pk=game.pk, revision=game.revision).exists()
    if is_latest and news.note_table_seen(user_id, game):
        publishing.refresh_homes([user_id])
    return is_latest


@transaction.atomic
def note_all_seen(versions: Mapping[int, int]) -> None:
    """Note the version that each of these seats has been shown."""
    games, now = _lock_games_of(versions), timezone.now()
    seats_at = defaultdict(list)
    for seat_id, version in versions.items():
        seats_at[version].append(seat_id)
    # In one statement, since every move waits while this holds the lock.
    seen = Case(*(When(pk__in=seat_ids, then=version) for version, seat_ids in seats_at.items()))
    behind = Seat.objects.filter(pk__in=versions).alias(had_seen=Coalesce("seen_version", -1))
    behind.filter(had_seen__lt=seen).update(seen_version=seen, seen_at=now)
    # A stand-in may be waiting for someone to have seen the last turn.
    games.filter(seats__number=F("turn"), seats__stand_in=True).update(due_at=now)


@transaction.atomic
def note_watching(seat_ids: Collection[int], *, watching: bool) -> None:
    games, now = _lock_games_of(seat_ids), timezone.now()
    until = now + WATCHING_LASTS if watching else None
    seats = Seat.objects.filter(pk__in=seat_ids, ended_at=None)
    waiting = _at_live_waiting_tables(seats)
    arrived, gone = waiting.exclude(watching_until__gt=now), waiting.exclude(watching_until=None)
    publishing.redraw(set((arrived if watching else gone).values_list("game", flat=True)))
    seats.update(watching_until=until)
    if watching:  # a live game may be waiting for just these players
        games.filter(started_at=None, ended_at=None, pace=Pace.LIVE).update(due_at=now)


def note_silent() -> None:
    """Mark as gone the players whose watching has run out. Nothing else reports a page that never
    opened a socket, or whose server died."""
    silent = _at_live_waiting_tables(Seat.objects.filter(watching_until__lte=timezone.now()))
    if seat_ids := list(silent.values_list("pk", flat=True)):
        with transaction.atomic():
            _lock_games_of(seat_ids)
            still_silent = silent.filter(pk__in=seat_ids).values_list("pk", flat=True)
            note_watching(list(still_silent), watching=False)


def note_drop(seat_id: int) -> None:
    if Seat.objects.filter(pk=seat_id, game__status=Status.PLAYING).exists():
        Drop.objects.create(seat_id=seat_id)


def _at_live_waiting_tables(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    # Only a live table that is waiting to begin shows who is there.
    return seats.filter(game__status=Status.WAITING, game__pace=Pace.LIVE)


def _lock_games_of(seat_ids: Collection[int]) -> QuerySet[Game]:
    """Moves lock a game before its seats, so this must too."""
    return Game.objects.filter(pk__in=Seat.objects.filter(pk__in=seat_ids).values("game")).lock()
