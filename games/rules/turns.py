"""Lifting and placing."""

from dataclasses import replace

from .actions import NEW_PILE, OWN, Spot
from .calls import hand_back_forfeits
from .events import Lifted, PutRight
from .position import Position
from .referee import Mistake, Placement, findings, spots
from .unlawful import Reason, Unlawful


def lift(position: Position, seat: int) -> Position:
    if seat != position.turn:
        raise Unlawful(Reason.NOT_YOURS_TO_LIFT)
    if position.layout.held:
        raise Unlawful(Reason.ALREADY_LIFTED)
    position = _let_stand(position)
    if len(position.contenders) < 2:
        return position
    return _take_top_card(hand_back_forfeits(position))


def place(position: Position, seat: int, spot: Spot) -> Position:
    if seat != position.turn:
        raise Unlawful(Reason.NOT_YOURS_TO_PLACE)
    if not position.layout.held:
        raise Unlawful(Reason.NOTHING_TO_PLACE)
    tops = position.tops
    if spot not in spots(tops, seat):
        raise _no_such_spot(spot)
    placement = Placement(position.version, seat, position.layout.held, spot, tops)
    position = replace(
        position,
        layout=position.layout.place(seat, spot),
        open=(*position.open, placement),
        layouts_before=(*position.layouts_before, position.layout),
    ).noting(placement)
    if spot == OWN or not position.card_count(seat):
        return position.turn_passed_from(seat)
    return _take_top_card(position)


def _let_stand(position: Position) -> Position:
    """Close the placements that nobody called. Only a misfit is undone."""
    if not position.open:
        return position
    misfits = [found for found in findings(position.open) if found.mistake == Mistake.MISFIT]
    if misfits:
        first = misfits[0].placement
        undone = position.open[position.open.index(first) :]
        position = position.wound_back(first).noting(PutRight(misfits[0], undone))
    return position.out_if_empty(position.open[0].seat).closed()


def _take_top_card(position: Position) -> Position:
    seat = position.turn
    layout = position.layout.lift(seat)
    assert layout.held
    turned_over = not position.layout.seats[seat].first
    return replace(position, layout=layout).noting(Lifted(seat, layout.held, turned_over))


def _no_such_spot(spot: Spot) -> Unlawful:
    if spot == NEW_PILE:
        return Unlawful(Reason.NO_ROOM_FOR_A_PILE)
    if spot.kind == "table":
        return Unlawful(Reason.NO_SUCH_PILE, pile=spot.number)
    return Unlawful(Reason.NO_SUCH_SIDE, seat=spot.number)
