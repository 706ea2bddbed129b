"""Following a slow turn, to tell its player that it has come, and then that it is running out."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.due import work_through
from games.models import Game, Seat, TurnReminder
from games.notices.base import TIME_TO_SEE
from zouave_site.accounts.models import User

from . import deadlines
from .notices import Deadline, Turn
from .table import Table

LOOK_AGAIN = timedelta(hours=1)


def turn_began(table: Table) -> None:
    game, seat = table.game, table.awaited
    if not game.kind.is_slow or seat.is_bot or seat.left:
        return
    turn = TurnReminder(game_id=game.pk, number=table.number_of(seat), version=game.version)
    turn.due_at = timezone.now() + TIME_TO_SEE
    TurnReminder.objects.bulk_create(
        [turn],
        update_conflicts=True,
        unique_fields=["game"],
        update_fields=["number", "version", "announced", "warned", "due_at"],
    )


def game_ended(game: Game) -> None:
    if game.kind.is_slow:
        TurnReminder.objects.filter(game=game).delete()


def look_at_due() -> bool:
    return work_through(TurnReminder.objects.all(), _look_at)


def announce_early(user: User, **kwargs: object) -> None:
    """Put a player's newest turns in the outbox now, to share a message that is going anyway."""
    to_play = user.seats.filter(ended_at=None, number=F("game__awaited")).values("game")
    newest = TurnReminder.objects.filter(game__in=to_play, announced=False)
    for game_id in list(newest.order_by("due_at").values_list("game", flat=True)):
        _look_at(game_id)


@transaction.atomic
def _look_at(game_id: str) -> None:
    game = Game.objects.select_for_update().get(pk=game_id)  # against moves and other servers
    turn = TurnReminder.objects.filter(game=game).first()
    if turn is None or turn.due_at is None:
        return
    if turn.number != game.awaited:
        turn.delete()
        return
    seat = game.seats.select_related("user").get(number=turn.number)
    assert seat.user_id
    near, others = deadlines.is_near(game), _in_other_deals(seat)
    if not (turn.announced or any(other.announced and is_new for other, is_new in others)):
        Turn.send_to([seat.user_id], game=game, version=turn.version, ready_at=turn.due_at)
        turn.announced = True
    if near and not (turn.warned or any(other.warned for other, _ in others)):
        Deadline.send_to([seat.user_id], game=game, version=turn.version)
        turn.announced = turn.warned = True
    turn.warned &= near
    is_held_back = not turn.announced or (near and not turn.warned)
    turn.due_at = timezone.now() + LOOK_AGAIN if is_held_back else _next_look(game, seat)
    turn.save()


def _in_other_deals(seat: Seat) -> list[tuple[TurnReminder, bool]]:
    """The player's turns in the game's other deals, and whether they have yet to see each. One
    visit plays them all, so until they come to one that was told of, the rest wait."""
    if not seat.game.has_several_deals:
        return []
    seats = seat.in_every_deal()
    waiting = seats.filter(number=F("game__awaited"), stand_in=False).exclude(pk=seat.pk)
    seen = dict(waiting.values_list("game", "seen_version"))
    turns = TurnReminder.objects.filter(game__in=seen, number=F("game__awaited"))
    return [(turn, (version := seen[turn.pk]) is None or version < turn.version) for turn in turns]


def _next_look(game: Game, seat: Seat) -> datetime | None:
    """When to look at a turn again. Its deadline can move later at any time."""
    soon = timezone.now() + LOOK_AGAIN
    if seat.stand_in or (seat.user and seat.user.is_on_holiday):
        return soon  # coming back sets a deadline, or brings it forward
    if game.deadline is None:
        return None
    if deadlines.is_near(game):
        return max(game.deadline, soon)
    return deadlines.warn_at(game)
