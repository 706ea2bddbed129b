"""The lists of games on a player's home page."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, TypeVar

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet, Window
from django.db.models.functions import Coalesce, RowNumber
from django.utils import timezone

from games.lobby.seating import MAX_OPEN_TABLES
from games.models import Block, Game, Message, Pace, Seat, Status
from games.models.game import GameQuerySet
from games.models.seats import IS_AWAITED, SeatQuerySet, seats_with_users
from zouave_site.accounts.models import User

ROOM_FOR = 4
MAX_ROWS = 10  # of each list of running games, until the player asks for them all
MAX_LISTED = 20
MAX_TO_WATCH = 5
CANDIDATES_TO_WATCH = 2 * MAX_OPEN_TABLES  # more than any one player can be in
LIVE_LISTING = timedelta(minutes=10)
NEVER = datetime.max.replace(tzinfo=UTC)

T = TypeVar("T", Game, "Entry")


class Faces:
    """The portraits of a group. People come before bots, and whoever has several of the seats is
    shown once."""

    def __init__(self, seats: Iterable[Seat]) -> None:
        players = {seat.occupant: seat for seat in seats}
        everyone = sorted(players.values(), key=lambda seat: seat.is_bot)
        shown = everyone if len(everyone) <= ROOM_FOR else everyone[: ROOM_FOR - 1]
        self.portraits = [seat.portrait for seat in shown]
        self.more = len(everyone) - len(shown)  # of a crowd, who are counted in the last place


class Entry(NamedTuple):
    """One of a player's unfinished games, before it is read. Of a match, it is the most urgent
    deal."""

    seat_id: int
    game_id: str
    first_deal_id: str
    pace: str
    has_begun: bool
    is_awaited: bool


@dataclass(frozen=True)
class Shortlist:
    """The first of some games, read with all that their rows show."""

    seats: list[Seat]
    unread: list[Entry]

    def __len__(self) -> int:
        return len(self.seats) + len(self.unread)


class Underway:
    """A player's unfinished games, the most urgent first."""

    def __init__(self, user: User, *, in_full: bool = False) -> None:
        entries = _entries(user, Q())
        most = len(entries) if in_full else MAX_ROWS
        my_turn = [entry for entry in entries if entry.is_awaited]
        running = [entry for entry in entries if entry.has_begun and not entry.is_awaited]
        waiting = [entry for entry in entries if not (entry.has_begun or entry.is_awaited)]
        shown = [entry.seat_id for entry in (*my_turn[:most], *running[:most], *waiting)]
        found = _with_seats(Seat.objects.filter(pk__in=shown).order_by(), "game__match__deals")
        seats = {seat.pk: seat for seat in with_talk(found, user)} if shown else {}

        def read(some: list[Entry]) -> list[Seat]:
            return [seats[entry.seat_id] for entry in some if entry.seat_id in seats]

        self.my_turn = Shortlist(read(my_turn), my_turn[most:])
        self.running = Shortlist(read(running), running[most:])
        self.waiting = read(waiting)
        self.turns = count_slow(my_turn)
        self.is_searching = any(seat.game.is_a_search for seat in self.waiting)

    @property
    def rivals_waiting(self) -> Faces:
        """Whoever else is in the games that wait for the player."""
        seats = self.my_turn.seats
        faces = Faces(one for seat in seats for one in seat.game.seats.all() if one != seat)
        if self.my_turn.unread:  # whose players are uncounted
            faces.more = 0
        return faces


def turns(user: User) -> list[Entry]:
    """The games that wait for a player, the most urgent first. It reads little of each."""
    entries = _entries(user, IS_AWAITED | Q(game__status=Status.WAITING))
    return [entry for entry in entries if entry.is_awaited]


def count_slow(entries: list[Entry]) -> int:
    """For the icon of an installed site."""
    return sum(entry.pace not in (Pace.LIVE, Pace.NONE) for entry in entries)


def _entries(user: User, which: Q) -> list[Entry]:
    """Those that wait for the player come first, each kind by its deadline."""
    unfinished = user.seats.on_record().filter(which, ended_at=None)
    rows = unfinished.order_by(F("game__deadline").asc(nulls_last=True), "game__moved_at")
    entries = [
        Entry(pk, game, match or game, pace, number is not None, number == awaited and not left)
        for pk, game, match, pace, number, awaited, left in rows.values_list(
            "pk", "game", "game__match", "game__pace", "number", "game__awaited", "left"
        )
    ]
    ready = set()
    if unbegun := [entry.game_id for entry in entries if not entry.has_begun]:
        # A table that is full and has not begun is a live one, which waits for its players to come.
        is_there = Q(seats__user=None) | Q(seats__watching_until__gt=timezone.now())
        tables = Game.objects.filter(pk__in=unbegun).values("pk").alias(taken=Count("seats"))
        absent = F("seat_count") - Count("seats", filter=is_there | Q(seats__user=user))
        full = dict(tables.filter(taken=F("seat_count")).values_list("pk", absent))
        ready = {game_id for game_id, count in full.items() if not count}
        entries = [
            entry if entry.has_begun else entry._replace(is_awaited=entry.game_id in full)
            for entry in entries
        ]
    # One that others have yet to come to is last, since the flow would end there.
    entries.sort(key=lambda one: (not one.is_awaited, one.game_id not in ready, not one.has_begun))
    return one_a_game(entries)


def one_a_game(games: Iterable[T]) -> list[T]:
    """Of a match's deals, keep only the one that comes first."""
    kept: dict[str, T] = {}
    for game in games:
        kept.setdefault(game.first_deal_id, game)
    return list(kept.values())


def finished(user: User) -> QuerySet[Seat]:
    """A player's seats at finished games, the latest first. A match's is at the deal that ended
    it."""
    is_whole = Q(game__match=None) | Q(game__match__ended_with=F("game__deal_number"))
    seats = user.seats.on_record().filter(is_whole, ended_at__isnull=False).order_by("-ended_at")
    return _with_seats(seats, seats_with_users("game__match__deals__seats"))


def on_show(user: User) -> list[Game]:
    """The listed games that a player is in."""
    playing = user.seats.filter(ended_at=None, left=False).values("game")
    games = Game.objects.watchable().filter(pk__in=playing)
    return one_a_game(with_deals(games).order_by("-moved_at")[:MAX_LISTED])


def keeping_a_seat(user: User) -> list[Game]:
    if not (kept := user.invitations.filter(removed=False).values_list("game", flat=True)):
        return []
    return _with_room(_without_avoided(user).filter(pk__in=kept).select_related("host"))


def tables_to_join(user: User) -> list[Game]:
    tables = _without_avoided(user).exclude(pk__in=user.invitations.values("game"))
    # A live table is of no use once its host has long gone.
    now = timezone.now()
    attended = Exists(Seat.objects.filter(game=OuterRef("pk"), watching_until__gt=now))
    listed = (
        tables.joinable()
        .filter(~Q(pace=Pace.LIVE) | Q(created_at__gt=now - LIVE_LISTING) | attended)
        .annotate(of_host=Window(RowNumber(), partition_by="host", order_by="created_at"))
        .order_by("of_host", "created_at")  # every host's first table before anyone's second
    )
    return _with_room(listed[:MAX_LISTED])


def games_to_watch(user: User) -> QuerySet[Game]:
    """The latest listed games, chosen so that no player is in two of them."""
    games = _without_avoided(user).watchable().order_by("-created_at")
    seats = Seat.objects.filter(game__in=games[:CANDIDATES_TO_WATCH], user__isnull=False)
    players_of = defaultdict(set)
    for game_id, user_id in seats.order_by("-game__created_at").values_list("game", "user"):
        players_of[game_id].add(user_id)
    chosen, shown = [], set[int]()
    for game_id, players in players_of.items():
        if shown.isdisjoint(players):
            chosen.append(game_id)
            shown |= players
    # By id alone, or SQLite would walk every listed game to find these few.
    found = Game.objects.filter(pk__in=chosen[:MAX_TO_WATCH]).order_by("-created_at")
    return with_deals(found)


def with_deals(games: QuerySet[Game]) -> QuerySet[Game]:
    """These running games, with all that their rows show."""
    found = games.select_related("match", "season")
    return found.prefetch_related(seats_with_users(), "match__deals")


def with_results(games: QuerySet[Game]) -> QuerySet[Game]:
    """The same for finished ones, whose result is on the seats of all their deals."""
    return with_deals(games).prefetch_related(seats_with_users("match__deals__seats"))


def _with_room(tables: QuerySet[Game]) -> list[Game]:
    return [game for game in tables if len(game.seats.all()) < game.seat_count]


def _without_avoided(user: User) -> GameQuerySet:
    avoided = {user.pk, *Block.objects.avoided_by(user.pk)}
    seated = Seat.objects.filter(game=OuterRef("pk"), user__in=avoided)
    return Game.objects.exclude(Exists(seated)).prefetch_related(seats_with_users())


def _with_seats(seats: SeatQuerySet, deals: "str | Prefetch[str]") -> QuerySet[Seat]:
    others = seats.select_related("game__circle", "game__season", "game__match")
    return others.prefetch_related(seats_with_users("game__seats"), deals)


def with_talk(seats: QuerySet[Seat], user: User) -> QuerySet[Seat]:
    first_deal = Coalesce(OuterRef("game__match"), OuterRef("game"))
    said = Message.objects.filter(game=first_deal, game__seats__user=user)
    unread = said.alias(read=F("game__seats__read_up_to")).unread(user.pk, F("read"))
    return seats.annotate(has_unread=Exists(unread))
