"""A run's score: its faults, its place, and how long its player thought."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from itertools import pairwise
from typing import Any

from games.models import Actor, Run
from games.play import deadlines, history, looks
from games.play.history import Moment
from games.play.table import Table
from games.rules.referee import Finding, Placement, findings

from . import deals

MAX_SECONDS = 99_999


class FaultKind(StrEnum):
    MISTAKE = "mistake"
    FALSE_CALL = "false call"
    MISSED = "missed"


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    placement: Placement
    finding: Finding | None  # a false call has none


@dataclass(frozen=True)
class Tally:
    catches: int  # right calls
    misses: int
    slips: int  # their own mistakes, and their false calls


def tally(moment: Moment, seat: int) -> Tally:
    kinds = [fault.kind for fault in faults(moment, seat)]
    catches = sum(call.by == seat and bool(call.finding) for call in moment.position.calls)
    misses = kinds.count(FaultKind.MISSED)
    return Tally(catches, misses, len(kinds) - misses)


def faults(moment: Moment, seat: int) -> list[Fault]:
    """A seat's faults, in the order of play. A finished turn that is still open is taken to have
    been let stand, so ask only of a moment whose last turn nobody can call."""
    position, found = moment.position, []
    last = () if position.layout.held else findings(position.open)
    for mistakes in filter(None, (*moment.uncalled, last)):
        if mistakes[0].placement.seat == seat:
            found += [Fault(FaultKind.MISTAKE, each.placement, each) for each in mistakes]
        else:  # one call would have done for them all, so missing them is one fault
            found.append(Fault(FaultKind.MISSED, mistakes[0].placement, mistakes[0]))
    for call in position.calls:
        if call.accused == seat:
            found += [
                Fault(FaultKind.MISTAKE, each.placement, each) for each in findings(call.judged)
            ]
        elif call.by == seat and not call.finding:
            found.append(Fault(FaultKind.FALSE_CALL, call.judged[-1], None))
    return sorted(found, key=lambda fault: fault.placement.number)


def thinking(table: Table) -> timedelta:
    """The time spent on looks and with a card in hand. Time between sittings does not count."""
    steps = [moment.recent[-1] for moment in history.moments(table.game)[1:]]
    count = deadlines.snap_seconds(table, table.seats[Run.SEAT])
    # A card can be held for longer than this only during an outage, which does not count.
    longest = timedelta(seconds=count + looks.FOR_WINDING_BACK) + looks.NETWORK_MARGIN
    # A card's time ends when its tap arrives, however long a busy server then takes.
    arrivals = dict(table.game.moves.filter(actor=Actor.PLAYER).values_list("number", "arrived_at"))
    in_hand = (
        max((arrivals.get(step.number) or step.at) - before.at, timedelta())
        for before, step in pairwise(steps)
        if any(isinstance(event, Placement) and event.seat == Run.SEAT for event in step.events)
    )
    cards = (min(length, longest) if count else length for length in in_hand)
    return sum(cards, table.game.looked_for)


def score_run(table: Table, **kwargs: Any) -> None:
    """A run that its player left, or let lapse, gets no score."""
    seat = table.seats[deals.PLAYER]
    if not table.game.kind.is_one_try or seat.final_place is None:
        return
    count = len(faults(table.moment, deals.PLAYER))
    seconds = min(int(thinking(table).total_seconds()), MAX_SECONDS)
    place = seat.final_place
    Run.objects.filter(game=table.game).update(
        faults=count, place=place, seconds=seconds, score=score(count, place, seconds)
    )


def score(fault_count: int, place: int, seconds: int) -> int:
    """One number that sorts by faults, then place, then seconds, so that an index can rank runs."""
    return (fault_count * 10 + place) * (MAX_SECONDS + 1) + seconds


def tally_of(run: Run) -> Tally:
    return tally(history.moment_at(run.game, run.game.version), Run.SEAT)
