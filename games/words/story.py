"""The game in words."""

from collections.abc import Iterable, Sequence

from games.rules.actions import Spot
from games.rules.cards import Card
from games.rules.events import (
    Called,
    Ended,
    Event,
    HandedBack,
    Left,
    Lifted,
    Overturned,
    PutRight,
    WentOut,
)
from games.rules.referee import Finding, Mistake, Placement

Names = Sequence[str]  # by seat

MAX_GIVERS_NAMED = 3
IRREGULAR = {"is": "are", "has": "have"}
BROKEN_RULES = {
    Mistake.MISFIT: "A card must fit where it is placed.",
    Mistake.NEGLECTED_TABLE: "The table comes first.",
    Mistake.NEGLECTED_SIDE: "A card that fits another player's second pack must go there.",
    Mistake.WRONG_SIDE: "Of the second packs that a card fits, the first to the left takes it.",
}


class You(str):
    """Stands among the names for whoever is being told."""


def as_heard_by(seat: int | None, names: Names) -> Names:
    return [You("you") if number == seat else name for number, name in enumerate(names)]


def does(name: str, verb: str) -> str:
    """The start of a sentence: "Ann lifts", or "You lift"."""
    if isinstance(name, You):
        return f"You {IRREGULAR.get(verb, verb.removesuffix('s'))}"
    return f"{name} {verb}"


def whose(name: str) -> str:
    return "your" if isinstance(name, You) else f"{name}'s"


def _their(name: str) -> str:
    return "your" if isinstance(name, You) else "their"


def worth_telling(events: Iterable[Event], *, void: bool) -> list[Event]:
    """A voided game has no winner, however its cards ran out."""
    return [event for event in events if not (void and isinstance(event, Ended))]


def tell(event: Event, names: Names) -> str:
    match event:
        case Lifted(seat, card, turned_over=True):
            name = names[seat]
            lifts = "lift" if isinstance(name, You) else "lifts"
            turns = f"{does(name, 'turns')} {_their(name)} second pack over"
            return f"{turns} and {lifts} the {card.name}."
        case Lifted(seat, card):
            return f"{does(names[seat], 'lifts')} the {card.name}."
        case Placement(seat=seat, card=card, on=spot):
            return f"{does(names[seat], 'places')} the {card.name} on {where(event, spot, names)}."
        case Called():
            return f"{does(names[event.by], 'calls')} “Zouave!” {verdict(event, names)}"
        case PutRight(finding):
            return f"Nobody called, but a misfit never stands. {_wind_back(finding, names)}"
        case WentOut(seat):
            return f"{does(names[seat], 'is')} out of cards, and safe."
        case Left(seat):
            return f"{does(names[seat], 'leaves')} the game."
        case Overturned(call):
            return f"A moderator overturns the call that Zouaved {names[call.zouaved]}."
        case HandedBack(seat, takers) if takers:
            return (
                f"{does(names[seat], 'hands')} a card back to {listed(names[t] for t in takers)}."
            )
        case HandedBack(seat):
            return f"{does(names[seat], 'has')} no card to hand back."
        case Ended(order):
            return f"The game is over. {result(order, names)}"


def result(order: Sequence[int], names: Names) -> str:
    loser = names[order[-1]]
    last = "you are" if isinstance(loser, You) else f"{loser} is"
    return f"{does(names[order[0]], 'wins')}, and {last} ZOUAVED."


def verdict(call: Called, names: Names) -> str:
    return f"{found_by(call, names)} {cost_of(call, names)}"


def found_by(call: Called, names: Names) -> str:
    if call.finding:
        return explain(call.finding, names)
    return f"A false call: {names[call.accused]} made no mistake."


def cost_of(call: Called, names: Names) -> str:
    zouaved = names[call.zouaved]
    if not call.givers:
        return f"{does(zouaved, 'is')} Zouaved, but nobody has a card to give."
    if len(call.givers) == len(call.judged[0].tops.sides) - 1:
        givers = "each player"
    elif len(call.givers) > MAX_GIVERS_NAMED:
        givers = f"each of {len(call.givers)} players"
    else:
        givers = listed(names[giver] for giver in call.givers)
    return f"{does(zouaved, 'takes')} a card from {givers}."


def explain(finding: Finding, names: Names) -> str:
    placed = finding.placement
    card, belonged = _rank(placed.card), where(placed, finding.belonged, names)
    if finding.belonged.kind == "own":  # nobody has been named for "their" to mean
        belonged = f"{whose(names[placed.seat])} own second pack"
    if finding.mistake == Mistake.MISFIT:
        return f"{_did_not_fit(placed, names)}: it belonged on {belonged}."
    if finding.mistake == Mistake.WRONG_SIDE:
        return f"The {card} belonged on {belonged}, the first to the left that it fits."
    return f"The {card} belonged on {belonged}."


def where(placement: Placement, spot: Spot, names: Names) -> str:
    """A spot as it was when the placement was made."""
    under = placement.tops.under(placement.seat, spot)
    if spot.kind == "own":
        return f"{_their(names[placement.seat])} own second pack"
    if under is None:
        return "a new table pile"
    owner = "the table" if spot.kind == "table" else names[spot.number]
    return f"{whose(owner)} {_rank(under)}"


def _wind_back(finding: Finding, names: Names) -> str:
    placed = finding.placement
    owner = whose(names[placed.seat])
    return f"{_did_not_fit(placed, names)}, so it goes back on {owner} second pack."


def _did_not_fit(placed: Placement, names: Names) -> str:
    if placed.on.kind == "new":
        return f"The {_rank(placed.card)} could not start a table pile"
    return f"The {_rank(placed.card)} did not fit on {where(placed, placed.on, names)}"


def _rank(card: Card) -> str:
    return card.index if card.index.isdigit() else card.rank_name


def listed(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last
