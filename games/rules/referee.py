"""Where a card belongs. The referee needs only what everyone can see."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from .actions import NEW_PILE, OWN, Spot
from .cards import Card

MAX_TABLE_PILES = 4


class Mistake(StrEnum):
    MISFIT = "misfit"
    NEGLECTED_TABLE = "neglected_table"
    NEGLECTED_SIDE = "neglected_side"
    WRONG_SIDE = "wrong_side"


@dataclass(frozen=True, slots=True)
class TablePile:
    top: Card
    count: int
    full: bool


@dataclass(frozen=True, slots=True)
class Tops:
    """The tops of the piles that a card can be placed on."""

    top_rank: int
    table_card: Card
    table: tuple[TablePile, ...]
    sides: tuple[Card | None, ...]  # each seat's second pack

    @property
    def deck_size(self) -> int:
        return self.top_rank * 4

    def under(self, seat: int, spot: Spot) -> Card | None:
        """The card that `seat` would cover by placing on `spot`."""
        if spot == NEW_PILE:
            return None
        if spot.kind == "table":
            return self.table[spot.number].top
        return self.sides[seat if spot == OWN else spot.number]

    def is_one_above(self, card: Card, other: Card) -> bool:
        return card.rank == other.rank % self.top_rank + 1


@dataclass(frozen=True, slots=True)
class Placement:
    number: int  # of its action
    seat: int
    card: Card
    on: Spot
    tops: Tops  # as they were with the card in hand


@dataclass(frozen=True, slots=True)
class Finding:
    placement: Placement
    mistake: Mistake
    belonged: Spot


def going_left(seat: int, seat_count: int) -> list[int]:
    """The other seats, in playing order."""
    return [(seat + step) % seat_count for step in range(1, seat_count)]


def spots(tops: Tops, seat: int) -> list[Spot]:
    """Everywhere that `seat` may place a card, rightly or wrongly."""
    table = [Spot("table", number) for number, pile in enumerate(tops.table) if not pile.full]
    new = [NEW_PILE] if len(tops.table) < MAX_TABLE_PILES else []
    others = going_left(seat, len(tops.sides))
    return [*table, *new, *(Spot("side", other) for other in others if tops.sides[other]), OWN]


def fits(tops: Tops, card: Card, spot: Spot) -> bool:
    match spot.kind:
        case "own":
            return True
        case "new":
            return card.rank == tops.table_card.rank
        case "table":
            return tops.is_one_above(card, tops.table[spot.number].top)
        case "side":
            side = tops.sides[spot.number]
            return side is not None and (
                tops.is_one_above(card, side) or tops.is_one_above(side, card)
            )


def belongs(tops: Tops, seat: int, card: Card) -> list[Spot]:
    """The right places for a card. Only table piles can offer more than one."""
    if fits(tops, card, NEW_PILE):
        return [NEW_PILE]
    fitting = [spot for spot in spots(tops, seat) if fits(tops, card, spot)]
    return [spot for spot in fitting if spot.kind == "table"] or fitting[:1]


def judge(placement: Placement) -> Finding | None:
    right = belongs(placement.tops, placement.seat, placement.card)
    if placement.on in right:
        return None
    if not fits(placement.tops, placement.card, placement.on):
        mistake = Mistake.MISFIT
    elif right[0].kind != "side":
        mistake = Mistake.NEGLECTED_TABLE
    elif placement.on == OWN:
        mistake = Mistake.NEGLECTED_SIDE
    else:
        mistake = Mistake.WRONG_SIDE
    return Finding(placement, mistake, right[0])


def findings(placements: Iterable[Placement]) -> list[Finding]:
    return [finding for placement in placements if (finding := judge(placement))]
