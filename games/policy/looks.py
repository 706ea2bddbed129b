"""A glance table: which turns are veiled, whose look each one is, and how long that lasts."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Seat, Setback
from games.rules import Action, Call, Lift, Refused
from games.rules.events import Event, HandedBack, PutRight
from games.state import history
from games.state.sight import veiled_seat
from games.state.table import Table
from zouave_site.accounts.models import ExtraTime

from . import stale

# In seconds, as a look is shown.
FOR_A_CARD = 1.5
FOR_WINDING_BACK = 2.0
AFTER_THE_LAST_CARD = 2.5  # its flight, and two seconds more

NETWORK_MARGIN = timedelta(seconds=2)  # which the server allows on top of any time that it shows
GRACE = timedelta(minutes=1)  # so that a sitting is not cut off between one look and the next
TIME_FACTORS = {ExtraTime.NONE: 1, ExtraTime.TRIPLE: 3, ExtraTime.UNTIMED: None}


def awaited(table: Table) -> int:
    """The seat to play or, at a glance table, the first person from there: the game cannot get
    past them, so every look on the way is theirs."""
    game, position = table.game, table.position
    if not game.glance:
        return position.turn
    if game.look_began_at and table.awaited.is_manned:
        return table.number_of(table.awaited)
    in_order = [position.turn, *position.others_in(position.turn)]
    return next((n for n in in_order if table.seats[n].is_manned), position.turn)


def follow(table: Table, action: Action, at: datetime) -> None:
    """Bring the veil up to date with an action that has just been made."""
    game = table.game
    if game.glance and isinstance(action, Lift):
        game.veiled_from = game.version - 1
    if game.veiled_from is None:
        return
    looker_has_gone = game.look_began_at and not table.awaited.is_manned
    if isinstance(action, Call):
        end(table, at)
    elif looker_has_gone or not _may_be_looked_at(table):
        unveil(table)


def _may_be_looked_at(table: Table) -> bool:
    """A player whom a stand-in has replaced can come back for the look until the turn is over."""
    others = [table.seats[number] for number in table.position.others_in(veiled_seat(table))]
    if table.view.held:
        return any(not seat.is_bot and not seat.left for seat in others)
    return any(seat.is_manned for seat in others)


def check(table: Table, seat: Seat, action: Action, arrived_at: datetime) -> None:
    """Refuse what the rules allow a person, but a glance table does not."""
    game = table.game
    if isinstance(action, Lift) and table.has_look_due:
        raise Refused("The last turn has not been watched yet.")
    if not (isinstance(action, Call) and game.glance):
        return
    if is_looking(table, seat):
        if game.look_ends_at and arrived_at > game.look_ends_at:
            raise Refused(stale.LATE_CALL)
    elif seat.setback == Setback.LOOK:
        raise Refused(stale.LATE_CALL)
    elif not was_given_back(table, seat):  # whose page may have shown the whole look all the same
        raise Refused("At this table you can call only during your look. You take no cards for it.")


def was_given_back(table: Table, seat: Seat) -> bool:
    return seat.setback == Setback.STALL and table.has_look_due and seat == table.awaited


def is_looking(table: Table, seat: Seat | None) -> bool:
    return table.game.look_began_at is not None and seat == table.awaited


def begin(table: Table) -> None:
    game, factor = table.game, time_factor(table, table.awaited)
    game.look_began_at = timezone.now()
    table.awaited.note_setback("")
    if factor:
        shown = timedelta(seconds=factor * usual_length(table))
        game.look_ends_at = game.look_began_at + shown + NETWORK_MARGIN
    _give_grace(table)


def end(table: Table, at: datetime) -> None:
    game = table.game
    if game.look_began_at:
        game.looked_for += max(min(at, game.look_ends_at or at) - game.look_began_at, timedelta())
    unveil(table)
    _give_grace(table)


def unveil(table: Table) -> None:
    game = table.game
    game.veiled_from = game.look_began_at = game.look_ends_at = None
    for seat in table.seats:
        if seat.setback == Setback.STALL:  # that turn can no longer be watched again
            seat.note_setback("")


def usual_length(table: Table) -> float:
    assert table.game.veiled_from is not None
    lift = history.moment_at(table.game, table.game.veiled_from + 1).position
    winding_back = FOR_WINDING_BACK if winds_back(lift.events) else 0
    return winding_back + FOR_A_CARD * len(table.position.open) + AFTER_THE_LAST_CARD


def winds_back(events: tuple[Event, ...]) -> bool:
    return any(isinstance(event, PutRight | HandedBack) for event in events)


def extra_time(table: Table, seat: Seat) -> ExtraTime:
    if seat.user and table.game.glance and not table.is_for_rating:
        return ExtraTime(seat.user.extra_time)
    return ExtraTime.NONE


def time_factor(table: Table, seat: Seat) -> int | None:
    """How many times the usual a player gets, for a look and for a card. None is no limit."""
    return TIME_FACTORS[extra_time(table, seat)]


def _give_grace(table: Table) -> None:
    if table.game.deadline and not table.game.daily_id:
        table.game.deadline = max(table.game.deadline, timezone.now() + GRACE)
