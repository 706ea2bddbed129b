"""Going through every game that waits for a player, and what they did in each."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import words
from games.models import Actor, Seat
from games.rules.events import Called
from games.rules.referee import Placement
from games.state.history import Step
from games.state.sight import Sight
from games.state.table import Table
from zouave_site.accounts.models import User

from . import lists

MAX_TOLD = 20  # games, each of which is replayed


@dataclass(frozen=True)
class Visit:
    """What a player did at one table."""

    seat: Seat
    rivals: list[Seat]
    cards: int
    catches: int
    told: list[str]


def still_waiting(user: User, passed: Collection[str]) -> list[Seat]:
    """The most urgent first. A game that was passed is left out even if its turn has come back,
    so that the flow has an end."""
    return [seat for seat in lists.underway(user).my_turn if seat.game_id not in passed]


def visits(user: User, game_ids: Sequence[str], since: datetime) -> list[Visit]:
    seats = user.seats.on_record().filter(game__in=game_ids[-MAX_TOLD:], number__isnull=False)
    in_order = sorted(seats.select_related("game"), key=lambda seat: game_ids.index(seat.game_id))
    found = (_visit(Table(seat.game), seat, since) for seat in in_order)
    return [visit for visit in found if visit.told]


def _visit(table: Table, seat: Seat, since: datetime) -> Visit:
    moments = Sight(table, seat.number).moments()[1:]
    steps = [moment.recent[-1] for moment in moments if moment.recent[-1].at >= since]
    cards = sum(_is_own_card(step, seat) for step in steps)
    calls = [event for step in steps for event in step.events if isinstance(event, Called)]
    own_calls = [call for call in calls if seat.number in (call.by, call.zouaved)]
    told = [_tell(call, table.names, seat) for call in own_calls]
    if cards:
        placed = ngettext("You placed %(count)d card.", "You placed %(count)d cards.", cards)
        told.insert(0, placed % {"count": cards})
    if order := table.view.order:
        told.append(words.result(order, table.names, seat.number))
    catches = sum(call.zouaved != seat.number for call in own_calls)
    return Visit(seat, [other for other in table.seats if other != seat], cards, catches, told)


def _is_own_card(step: Step, seat: Seat) -> bool:
    placed = (event for event in step.events if isinstance(event, Placement))
    return step.actor == Actor.PLAYER and any(event.seat == seat.number for event in placed)


def _tell(call: Called, names: Sequence[str], seat: Seat) -> str:
    if call.by != seat.number:
        return _("%(name)s caught you.") % {"name": names[call.by]}
    if call.finding:
        return _("You caught %(name)s!") % {"name": names[call.accused]}
    return _("You called falsely.")
