"""Calling "Zouave!", the forfeit, and overturning a call."""

from dataclasses import replace

from .events import Called, HandedBack, Overturned
from .position import Position
from .referee import findings
from .unlawful import Reason, Unlawful


def why_not_call(position: Position, seat: int) -> Reason | None:
    if seat not in position.contenders:
        return Reason.CALLER_NOT_IN
    if not position.false_calls_left(seat):
        return Reason.NO_CALLS_LEFT
    if not position.open:
        return Reason.NOTHING_TO_CALL
    if position.open[0].seat == seat:
        return Reason.OWN_PLACEMENTS
    return None


def call(position: Position, seat: int) -> Position:
    if reason := why_not_call(position, seat):
        raise Unlawful(reason)
    finding = next(iter(findings(position.open)), None)
    called = Called(len(position.calls), position.version, seat, position.open, finding)

    if finding:
        position = position.wound_back(finding.placement)
    else:
        position = position.out_if_empty(called.accused)
    position, givers = _forfeit(position.closed(), called.zouaved)
    called = replace(called, givers=givers)

    if finding:
        position = position.turn_passed_from(called.zouaved)
    else:
        position = replace(position, false_calls=(*position.false_calls, called))
        if position.turn in position.out:
            position = position.turn_passed_from(position.turn)
    return replace(position, calls=(*position.calls, called), events=(called, *position.events))


def overturn(position: Position, number: int) -> Position:
    if number not in range(len(position.calls)):
        raise Unlawful(Reason.NO_SUCH_CALL, call=number)
    if number in position.overturned:
        raise Unlawful(Reason.ALREADY_OVERTURNED, call=number)
    called = position.calls[number]
    return replace(
        position,
        overturned=position.overturned | {number},
        false_calls=tuple(other for other in position.false_calls if other.number != number),
        restores=(*position.restores, called),
    ).noting(Overturned(called))


def hand_back_forfeits(position: Position) -> Position:
    for called in position.restores:
        layout, takers = position.layout, []
        for giver in called.givers:
            if giver not in position.out and layout.seats[called.zouaved].count > 1:
                layout = layout.hand_over(called.zouaved, giver, from_bottom=True)
                takers.append(giver)
        position = replace(position, layout=layout, restores=position.restores[1:])
        position = position.noting(HandedBack(called.zouaved, tuple(takers)))
    return position


def _forfeit(position: Position, zouaved: int) -> tuple[Position, tuple[int, ...]]:
    # A card in hand is never given, so only the packs count.
    givers = tuple(s for s in position.others_in(zouaved) if position.layout.seats[s].count)
    for giver in givers:
        layout = position.layout.hand_over(giver, zouaved)
        position = replace(position, layout=layout).out_if_empty(giver)
    return position, givers
