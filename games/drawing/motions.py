"""The paths that cards took in the last action, for the page to animate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.rules import NEW_PILE, OWN, Card, Spot
from games.rules.events import Called, Event, HandedBack, Lifted, PutRight
from games.rules.referee import Placement


@dataclass(frozen=True, slots=True)
class Motion:
    source: str
    target: str
    card: Card | None = None  # None travels face down
    slow: bool = False


def motions(event: Event) -> Iterator[Motion]:
    match event:
        case Lifted(seat, card):
            yield Motion(f"first:{seat}", "hand", card)
        case Placement():
            yield Motion("hand", pile_key(event, event.on), event.card)
        case Called():
            if event.finding:
                first = event.judged.index(event.finding.placement)
                yield from _wind_back(event.judged[first:])
            for giver in event.givers:
                yield Motion(f"first:{giver}", f"first:{event.zouaved}", slow=True)
        case PutRight(undone=undone):
            yield from _wind_back(undone)
        case HandedBack(seat, takers):
            for taker in takers:
                yield Motion(f"first:{seat}", f"first:{taker}", slow=True)


def _wind_back(undone: Sequence[Placement]) -> Iterator[Motion]:
    for placement in reversed(undone):
        pack = "second" if placement == undone[0] else "first"
        source = pile_key(placement, placement.on)
        yield Motion(source, f"{pack}:{placement.seat}", placement.card, slow=True)


def pile_key(placement: Placement, spot: Spot) -> str:
    """The pile that a spot meant when this placement was made."""
    if spot == NEW_PILE:
        return f"table:{len(placement.tops.table)}"
    if spot.kind == "table":
        return str(spot)
    return f"second:{placement.seat if spot == OWN else spot.number}"
