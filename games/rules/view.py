"""The table as everyone sees it: no buried card, and no finding on an open placement."""

from dataclasses import dataclass, replace

from .actions import Spot
from .calls import why_not_call
from .cards import Card, top
from .events import Event
from .position import Position
from .referee import Placement, Tops, spots


@dataclass(frozen=True, slots=True)
class SeatView:
    number: int
    first_top: Card | None  # None if the pack is empty or face down
    first_count: int
    second_top: Card | None
    second_count: int
    out: bool
    left: bool
    false_calls_left: int


@dataclass(frozen=True, slots=True)
class View:
    version: int
    tops: Tops
    seats: tuple[SeatView, ...]
    turn: int | None
    last_turn: int  # the same as `turn`, but it stays when the game ends
    held: Card | None
    spots: tuple[Spot, ...]  # where the card in hand may go
    open: tuple[Placement, ...]
    callers: tuple[int, ...]  # the seats that may call now
    order: tuple[int, ...] | None
    events: tuple[Event, ...]  # of the last action

    def face_down(self) -> "View":
        """The same view, with no first pack showing its top card."""
        return replace(self, seats=tuple(replace(seat, first_top=None) for seat in self.seats))

    def stopped(self) -> "View":
        """The same cards, with nothing left to do and no result."""
        return replace(self, turn=None, spots=(), open=(), callers=(), order=None)


def view_of(position: Position) -> View:
    tops, held = position.tops, position.layout.held
    playing = position.order is None
    return View(
        version=position.version,
        tops=tops,
        seats=tuple(_seat(position, number) for number in position.seats),
        turn=position.turn if playing else None,
        last_turn=position.turn,
        held=held,
        spots=tuple(spots(tops, position.turn)) if held and playing else (),
        open=position.open,
        callers=tuple(seat for seat in position.seats if not why_not_call(position, seat)),
        order=position.order,
        events=position.events,
    )


def _seat(position: Position, number: int) -> SeatView:
    packs = position.layout.seats[number]
    return SeatView(
        number=number,
        first_top=packs.showing,
        first_count=len(packs.first),
        second_top=top(packs.second),
        second_count=len(packs.second),
        out=number in position.out,
        left=number in position.left,
        false_calls_left=position.false_calls_left(number),
    )
