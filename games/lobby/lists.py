"""The lists of games on a player's home page."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from games.models import Block, Game, Pace, Seat, Status
from zouave_site.accounts.models import User

MAX_LISTED = 20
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
    my_turn = [seat for seat in playing if seat.game.turn == seat.number and not seat.left]
    return Underway(
        my_turn=my_turn,
        running=[seat for seat in playing if seat not in my_turn],
        waiting=[seat for seat in seats if seat.game.status == Status.WAITING],
    )


def finished(user: User) -> QuerySet[Seat]:
    return _with_seats(user.seats.filter(ended_at__isnull=False).order_by("-ended_at"))


def tables_to_join(user: User) -> list[Game]:
    """Rematches that wait for this player, then listed tables."""
    avoided = {user.pk, *Block.objects.avoided_by(user.pk)}
    waiting = (
        Game.objects.filter(status=Status.WAITING)
        .exclude(Exists(Seat.objects.filter(game=OuterRef("pk"), user__in=avoided)))
        .exclude(pk__in=user.invitations.filter(removed=True).values("game"))
        .prefetch_related(_seats("seats"))
    )
    rematches = waiting.filter(invitations__user=user)
    listed = waiting.joinable().order_by("created_at")
    # A live game would start its clock on a host who has long gone.
    now = timezone.now()
    attended = Exists(Seat.objects.filter(game=OuterRef("pk"), watching_until__gt=now))
    listed = listed.filter(~Q(pace=Pace.LIVE) | Q(created_at__gt=now - LIVE_LISTING) | attended)
    return [*rematches, *listed[:MAX_LISTED]]


def _with_seats(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.select_related("game").prefetch_related(_seats("game__seats"))


def _seats(lookup: str) -> "Prefetch[str]":
    return Prefetch(lookup, Seat.objects.select_related("user"))
