"""The lists of games on a player's home page."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from games.models import Block, Game, Pace, Seat, Status
from games.models.game import GameQuerySet
from zouave_site.accounts.models import User

MAX_LISTED = 20
MAX_TO_WATCH = 5
LIVE_LISTING = timedelta(minutes=10)
NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Underway:
    my_turn: list[Seat]  # the most urgent first
    running: list[Seat]
    waiting: list[Seat]


def underway(user: User) -> Underway:
    seats = list(_with_seats(user.seats.filter(ended_at=None)))
    seats.sort(key=lambda seat: (seat.game.deadline or NEVER, seat.game.moved_at))
    playing = [seat for seat in seats if seat.game.status == Status.PLAYING]
    my_turn = [seat for seat in playing if seat.game.awaited == seat.number and not seat.left]
    return Underway(
        my_turn=my_turn,
        running=[seat for seat in playing if seat not in my_turn],
        waiting=[seat for seat in seats if seat.game.status == Status.WAITING],
    )


def finished(user: User) -> QuerySet[Seat]:
    return _with_seats(user.seats.filter(ended_at__isnull=False).order_by("-ended_at"))


def tables_to_join(user: User) -> list[Game]:
    """Those that keep a seat for this player, then listed ones."""
    tables = _without_avoided(user).exclude(
        pk__in=user.invitations.filter(removed=True).values("game")
    )
    kept = tables.filter(status=Status.WAITING, invitations__user=user)
    # A live table is of no use once its host has long gone.
    now = timezone.now()
    attended = Exists(Seat.objects.filter(game=OuterRef("pk"), watching_until__gt=now))
    listed = (
        tables.joinable()
        .filter(~Q(pace=Pace.LIVE) | Q(created_at__gt=now - LIVE_LISTING) | attended)
        .annotate(of_host=Window(RowNumber(), partition_by="host", order_by="created_at"))
        .order_by("of_host", "created_at")  # every host's first table before anyone's second
    )
    return [
        game for game in [*kept, *listed[:MAX_LISTED]] if len(game.seats.all()) < game.seat_count
    ]


def games_to_watch(user: User) -> QuerySet[Game]:
    return _without_avoided(user).watchable().order_by("-created_at")[:MAX_TO_WATCH]


def _without_avoided(user: User) -> GameQuerySet:
    avoided = {user.pk, *Block.objects.avoided_by(user.pk)}
    seated = Seat.objects.filter(game=OuterRef("pk"), user__in=avoided)
    return Game.objects.exclude(Exists(seated)).prefetch_related(_seats("seats"))


def _with_seats(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.select_related("game").prefetch_related(_seats("game__seats"))


def _seats(lookup: str) -> "Prefetch[str]":
    return Prefetch(lookup, Seat.objects.select_related("user"))
