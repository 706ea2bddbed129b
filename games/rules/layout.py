"""Where every card lies, and the ways a card moves. Nothing here knows whose turn it is."""

from dataclasses import dataclass, replace
from typing import TypeVar

from .actions import NEW_PILE, OWN, Spot
from .cards import Card, Pile, top


@dataclass(frozen=True, slots=True)
class Packs:
    """One seat's two packs."""

    first: Pile
    second: Pile = ()
    turned: bool = False

    @property
    def count(self) -> int:
        return len(self.first) + len(self.second)

    @property
    def showing(self) -> Card | None:
        return None if self.turned else top(self.first)

    def lift(self) -> tuple[Card, "Packs"]:
        packs = self if self.first else Packs(self.second[::-1], turned=True)
        return packs.first[-1], replace(packs, first=packs.first[:-1])

    def give(self, *, from_bottom: bool) -> tuple[Card, "Packs"]:
        """Part with a card of the first pack or, failing that, the top of the second."""
        if not self.first:
            return self.second[-1], replace(self, second=self.second[:-1])
        if from_bottom:
            return self.first[0], replace(self, first=self.first[1:])
        return self.first[-1], replace(self, first=self.first[:-1])


@dataclass(frozen=True, slots=True)
class Layout:
    table: tuple[Pile, ...]
    seats: tuple[Packs, ...]
    held: Card | None = None

    def lift(self, seat: int) -> "Layout":
        card, packs = self.seats[seat].lift()
        return Layout(self.table, _with(self.seats, seat, packs), card)

    def place(self, seat: int, spot: Spot) -> "Layout":
        assert self.held
        if spot == NEW_PILE:
            return Layout((*self.table, (self.held,)), self.seats)
        if spot.kind == "table":
            pile = (*self.table[spot.number], self.held)
            return Layout(_with(self.table, spot.number, pile), self.seats)
        owner = seat if spot == OWN else spot.number
        packs = replace(self.seats[owner], second=(*self.seats[owner].second, self.held))
        return Layout(self.table, _with(self.seats, owner, packs))

    def hand_over(self, giver: int, taker: int, *, from_bottom: bool = False) -> "Layout":
        """Move one of the giver's cards under the taker's first pack."""
        card, lighter = self.seats[giver].give(from_bottom=from_bottom)
        heavier = replace(self.seats[taker], first=(card, *self.seats[taker].first))
        return replace(self, seats=_with(_with(self.seats, giver, lighter), taker, heavier))


T = TypeVar("T")


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
