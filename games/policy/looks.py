"""How long a look lasts, and the extra time that a player may have for it and for a card."""

from datetime import timedelta

from games.models import Seat
from games.rules.events import Event, HandedBack, PutRight
from games.state import history
from games.state.table import Table
from zouave_site.accounts.models import ExtraTime

# In seconds, as a look is shown.
FOR_A_CARD = 1.5
FOR_WINDING_BACK = 2.0
AFTER_THE_LAST_CARD = 2.5  # its flight, and two seconds more
BETWEEN_LOOKS = 1.5

NETWORK_MARGIN = timedelta(seconds=2)  # which the server allows on top of any time that it shows
TIME_FACTORS = {ExtraTime.NONE: 1, ExtraTime.TRIPLE: 3, ExtraTime.UNTIMED: None}


def length(table: Table) -> timedelta | None:
    """What the server allows for the look that is due, unless it is untimed."""
    factor = time_factor(table, table.awaited)
    return timedelta(seconds=factor * usual_length(table)) + NETWORK_MARGIN if factor else None


def usual_length(table: Table) -> float:
    lift = history.moment_at(table.game, table.version_before_veil + 1).position
    winding_back = FOR_WINDING_BACK if winds_back(lift.events) else 0
    return winding_back + FOR_A_CARD * len(table.position.open) + AFTER_THE_LAST_CARD


def beat(table: Table, seat: Seat) -> float:
    """How long a page waits before it begins a player's next look. An untimed one takes a tap."""
    return BETWEEN_LOOKS * (time_factor(table, seat) or 0)


def winds_back(events: tuple[Event, ...]) -> bool:
    return any(isinstance(event, PutRight | HandedBack) for event in events)


def allows_extra_time(table: Table) -> bool:
    return table.game.kind.allows_extra_time and not table.is_for_rating


def extra_time(table: Table, seat: Seat) -> ExtraTime:
    if seat.user and allows_extra_time(table):
        return ExtraTime(seat.user.extra_time)
    return ExtraTime.NONE


def time_factor(table: Table, seat: Seat) -> int | None:
    """How many times the usual a player gets, for a look and for a card. None is no limit."""
    return TIME_FACTORS[extra_time(table, seat)]
