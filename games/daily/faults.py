"""What went wrong in a run, and how long its player thought."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from itertools import pairwise

from games.models import Actor
from games.policy import deadlines, looks
from games.rules import Position
from games.rules.events import Called
from games.rules.referee import Finding, Placement, findings, judge
from games.state import history
from games.state.table import Table

from .deals import PLAYER


class Kind(StrEnum):
    MISTAKE = "mistake"
    FALSE_CALL = "false call"
    MISSED = "missed"


@dataclass(frozen=True)
class Fault:
    kind: Kind
    placement: Placement
    finding: Finding | None  # a false call has none


def faults(table: Table) -> list[Fault]:
    positions = [moment.position for moment in history.moments(table.game)]
    return [fault for pair in pairwise(positions) for fault in _faults_between(*pair)]


def thinking(table: Table) -> timedelta:
    """The time spent on looks and with a card in hand. Time between sittings does not count."""
    steps = [moment.recent[-1] for moment in history.moments(table.game)[1:]]
    count = deadlines.snap_seconds(table, table.seats[PLAYER])
    # A card can be held for longer than this only during an outage, which does not count.
    longest = timedelta(seconds=count + looks.FOR_WINDING_BACK) + looks.NETWORK_MARGIN
    # A card's time ends when its tap arrives, however long a busy server then takes.
    arrivals = dict(table.game.moves.filter(actor=Actor.PLAYER).values_list("number", "arrived_at"))
    in_hand = (
        max((arrivals.get(step.number) or step.at) - before.at, timedelta())
        for before, step in pairwise(steps)
        if any(isinstance(event, Placement) and event.seat == PLAYER for event in step.events)
    )
    cards = (min(length, longest) if count else length for length in in_hand)
    return sum(cards, table.game.looked_for)


def _faults_between(before: Position, after: Position) -> list[Fault]:
    found = []
    for event in after.events:
        if isinstance(event, Placement) and event.seat == PLAYER and (finding := judge(event)):
            found.append(Fault(Kind.MISTAKE, event, finding))
        if isinstance(event, Called):
            if event.by == PLAYER and not event.finding:
                found.append(Fault(Kind.FALSE_CALL, event.judged[-1], None))
            return found
    # One call would have done for all of a turn's mistakes, so missing them is one fault.
    was_let_stand = before.open and not after.open and before.open[0].seat != PLAYER
    if was_let_stand and (missed := findings(before.open)):
        found.append(Fault(Kind.MISSED, missed[0].placement, missed[0]))
    return found
