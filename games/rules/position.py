"""A game between two actions."""

from dataclasses import dataclass, replace

from .actions import OWN
from .cards import Pile, top
from .events import Called, Event, WentOut
from .layout import Layout, Packs
from .referee import Placement, TablePile, Tops, going_left

FALSE_CALLS_ALLOWED = 2


@dataclass(frozen=True, slots=True)
class Position:
    top_rank: int
    layout: Layout
    turn: int = 0  # stays put when the game ends, since it says whose the card in hand is
    version: int = 0  # the number of actions so far
    open: tuple[Placement, ...] = ()
    layouts_before: tuple[Layout, ...] = ()  # one for each open placement, to wind back to
    calls: tuple[Called, ...] = ()
    false_calls: tuple[Called, ...] = ()  # those that still count against their caller
    overturned: frozenset[int] = frozenset()
    restores: tuple[Called, ...] = ()  # waiting for the next lift
    out: tuple[int, ...] = ()
    left: tuple[int, ...] = ()
    order: tuple[int, ...] | None = None  # once the game is over
    events: tuple[Event, ...] = ()  # of the last action

    @property
    def seats(self) -> range:
        return range(len(self.layout.seats))

    @property
    def contenders(self) -> list[int]:
        """The seats that are in and have not left."""
        return [seat for seat in self.seats if seat not in self.out and seat not in self.left]

    @property
    def tops(self) -> Tops:
        piles = self.layout.table
        return Tops(
            top_rank=self.top_rank,
            table_card=piles[0][0],
            table=tuple(TablePile(p[-1], len(p), full=len(p) == self.top_rank) for p in piles),
            sides=tuple(top(packs.second) for packs in self.layout.seats),
        )

    def card_count(self, seat: int) -> int:
        in_hand = self.layout.held is not None and seat == self.turn
        return self.layout.seats[seat].count + in_hand

    def false_calls_left(self, seat: int) -> int:
        return FALSE_CALLS_ALLOWED - sum(call.by == seat for call in self.false_calls)

    def others_in(self, seat: int) -> list[int]:
        """The other seats that are in, going left."""
        return [other for other in going_left(seat, len(self.seats)) if other not in self.out]

    def noting(self, event: Event) -> "Position":
        return replace(self, events=(*self.events, event))

    def closed(self) -> "Position":
        return replace(self, open=(), layouts_before=())

    def wound_back(self, mistake: Placement) -> "Position":
        """Undo an open placement and all after it; its card goes on its player's second pack."""
        before = self.layouts_before[self.open.index(mistake)]
        return replace(self, layout=before.place(mistake.seat, OWN))

    def out_if_empty(self, seat: int) -> "Position":
        if self.card_count(seat):
            return self
        return replace(self, out=(*self.out, seat)).noting(WentOut(seat))

    def turn_passed_from(self, seat: int) -> "Position":
        return replace(self, turn=next(iter(self.others_in(seat)), seat))


def deal(deck: Pile, seat_count: int) -> Position:
    dealt = deck[:-1]
    seats = tuple(Packs(dealt[seat::seat_count]) for seat in range(seat_count))
    return Position(top_rank=len(deck) // 4, layout=Layout(table=(deck[-1:],), seats=seats))
