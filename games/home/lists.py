"""The lists of games on a player's home page."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Window
from django.db.models.functions import Coalesce, RowNumber
from django.utils import timezone

from games.lobby.seating import MAX_OPEN_TABLES
from games.models import Block, Game, Message, Pace, Seat, Status
from games.models.game import GameQuerySet
from games.models.seats import SeatQuerySet, seats_with_users
from zouave_site.accounts.models import User

ROOM_FOR = 4
MAX_LISTED = 20
MAX_TO_WATCH = 5
CANDIDATES_TO_WATCH = 2 * MAX_OPEN_TABLES  # more than any one player can be in
LIVE_LISTING = timedelta(minutes=10)
NEVER = datetime.max.replace(tzinfo=UTC)
T = TypeVar("T")


@dataclass(frozen=True)
class Faces:
    portraits: list[str]
    more: int  # of a crowd, who are counted in the last place


def faces_of(seats: Iterable[Seat]) -> Faces:
    """The portraits of a group. People come before bots, and whoever has several of the seats is
    shown once."""
    players = {seat.occupant: seat for seat in seats}
    everyone = sorted(players.values(), key=lambda seat: seat.is_bot)
    shown = everyone if len(everyone) <= ROOM_FOR else everyone[: ROOM_FOR - 1]
    return Faces([seat.portrait for seat in shown], len(everyone) - len(shown))


@dataclass(frozen=True)
class Underway:
    """A player's unfinished games. Each list has one seat for a match: that of its most urgent
    deal."""

    my_turn: list[Seat]  # the most urgent first
    running: list[Seat]
    waiting: list[Seat]

    @property
    def turns(self) -> int:
        """How many slow turns wait, for the icon of an installed site."""
        return sum(not seat.game.is_live for seat in self.my_turn)

    @property
    def is_searching(self) -> bool:
        return any(seat.game.is_a_search for seat in self.waiting)

    @property
    def rivals_waiting(self) -> Faces:
        """Whoever else is in the games that wait for the player."""
        return faces_of(
            other for seat in self.my_turn for other in seat.game.seats.all() if other != seat
        )


def underway(user: User) -> Underway:
    found = _with_talk(_with_seats(user.seats.filter(ended_at=None)), user)
    seats = one_a_game(sorted(found, key=_urgency), lambda seat: seat.game)
    playing = [seat for seat in seats if seat.game.status == Status.PLAYING]
    my_turn = [seat for seat in playing if seat.is_awaited]
    waiting = [seat for seat in seats if seat.game.status == Status.WAITING]
    # A table that is full and has not begun is a live one, which waits for its players to come.
    summons = [seat for seat in waiting if len(seat.game.seats.all()) == seat.game.seat_count]
    return Underway(
        my_turn=summons + my_turn,
        running=[seat for seat in playing if seat not in my_turn],
        waiting=[seat for seat in waiting if seat not in summons],
    )


def one_a_game(things: Iterable[T], game_of: Callable[[T], Game]) -> list[T]:
    """Of a match's deals, keep only the one that comes first."""
    kept: dict[str, T] = {}
    for thing in things:
        kept.setdefault(game_of(thing).first_deal_id, thing)
    return list(kept.values())


def finished(user: User) -> QuerySet[Seat]:
    """A player's seats at finished games, the latest first. A match's is at the deal that ended
    it."""
    is_whole = Q(game__match=None) | Q(game__match__ended_with=F("game__deal_number"))
    return _with_seats(user.seats.filter(is_whole, ended_at__isnull=False).order_by("-ended_at"))


def own_finished(user: User) -> QuerySet[Seat]:
    return _with_talk(finished(user), user)


def on_show(user: User) -> list[Game]:
    """The listed games that a player is in."""
    playing = user.seats.filter(ended_at=None, left=False).values("game")
    games = Game.objects.watchable().filter(pk__in=playing)
    return one_a_game(with_deals(games).order_by("-moved_at")[:MAX_LISTED], lambda game: game)


def keeping_a_seat(user: User) -> list[Game]:
    kept = user.invitations.filter(removed=False).values("game")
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
    """These games, with all that their rows show."""
    return games.select_related("match", "season").prefetch_related(
        seats_with_users(), seats_with_users("match__deals__seats")
    )


def _urgency(seat: Seat) -> tuple[bool, datetime, datetime]:
    return not seat.is_awaited, seat.game.deadline or NEVER, seat.game.moved_at


def _with_room(tables: QuerySet[Game]) -> list[Game]:
    return [game for game in tables if len(game.seats.all()) < game.seat_count]


def _without_avoided(user: User) -> GameQuerySet:
    avoided = {user.pk, *Block.objects.avoided_by(user.pk)}
    seated = Seat.objects.filter(game=OuterRef("pk"), user__in=avoided)
    return Game.objects.exclude(Exists(seated)).prefetch_related(seats_with_users())


def _with_seats(seats: SeatQuerySet) -> QuerySet[Seat]:
    others = seats.on_record().select_related("game__circle", "game__season", "game__match")
    return others.prefetch_related(
        seats_with_users("game__seats"), seats_with_users("game__match__deals__seats")
    )


def _with_talk(seats: QuerySet[Seat], user: User) -> QuerySet[Seat]:
    first_deal = Coalesce(OuterRef("game__match"), OuterRef("game"))
    said = Message.objects.filter(game=first_deal, game__seats__user=user)
    unread = said.alias(read=F("game__seats__read_up_to")).unread(user.pk, F("read"))
    return seats.annotate(has_unread=Exists(unread))
