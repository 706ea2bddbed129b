"""A player's catches and faults, from one moment of a game. A run is scored by them."""

from dataclasses import dataclass
from enum import StrEnum

from games.rules.referee import Finding, Placement, findings

from .history import Moment


class Kind(StrEnum):
    MISTAKE = "mistake"
    FALSE_CALL = "false call"
    MISSED = "missed"


@dataclass(frozen=True)
class Fault:
    kind: Kind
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
    misses = kinds.count(Kind.MISSED)
    return Tally(catches, misses, len(kinds) - misses)


def faults(moment: Moment, seat: int) -> list[Fault]:
    """In the order of play. A finished turn that is still open is taken to have been let stand, so
    ask only of a moment whose last turn nobody can call."""
    position, found = moment.position, []
    last = () if position.layout.held else findings(position.open)
    for mistakes in filter(None, (*moment.uncalled, last)):
        if mistakes[0].placement.seat == seat:
            found += [Fault(Kind.MISTAKE, each.placement, each) for each in mistakes]
        else:  # one call would have done for them all, so missing them is one fault
            found.append(Fault(Kind.MISSED, mistakes[0].placement, mistakes[0]))
    for call in position.calls:
        if call.accused == seat:
            found += [Fault(Kind.MISTAKE, each.placement, each) for each in findings(call.judged)]
        elif call.by == seat and not call.finding:
            found.append(Fault(Kind.FALSE_CALL, call.judged[-1], None))
    return sorted(found, key=lambda fault: fault.placement.number)
