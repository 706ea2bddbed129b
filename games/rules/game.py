"""A game as a run of actions, from the deal to the end."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from itertools import accumulate

from . import calls, turns
from .actions import Action, Call, Leave, Lift, Place, Restore
from .events import Ended, Left
from .position import Position
from .unlawful import Reason, Unlawful

MAX_ACTIONS = 2000


def apply(position: Position, action: Action) -> Position:
    """The position after an action. Raises `Unlawful` if it cannot be made."""
    if position.order is not None:
        raise Unlawful(Reason.GAME_OVER)
    if not isinstance(action, Restore) and action.seat not in position.seats:
        raise Unlawful(Reason.NO_SUCH_SEAT, seat=action.seat)
    position = _carry_out(replace(position, events=()), action)
    position = replace(position, version=position.version + 1)
    if len(position.contenders) < 2 or position.version == MAX_ACTIONS:
        order = order_at(position)
        return replace(position.closed(), order=order).noting(Ended(order))
    return position


def replay(start: Position, actions: Iterable[Action]) -> Position:
    return reduce(apply, actions, start)


def positions(start: Position, actions: Iterable[Action]) -> Iterator[Position]:
    """The start, then the position after each action."""
    return accumulate(actions, apply, initial=start)


def _carry_out(position: Position, action: Action) -> Position:
    match action:
        case Lift(seat):
            return turns.lift(position, seat)
        case Place(seat, spot):
            return turns.place(position, seat, spot)
        case Call(seat):
            return calls.call(position, seat)
        case Restore(number):
            return calls.overturn(position, number)
        case Leave(seat):
            if seat not in position.contenders:
                raise Unlawful(Reason.LEAVER_NOT_IN)
            return replace(position, left=(*position.left, seat)).noting(Left(seat))


def order_at(position: Position) -> tuple[int, ...]:
    """The seats from first to last, if the game were to end here."""
    went_out = [seat for seat in position.out if seat not in position.left]
    still_in = sorted(position.contenders, key=position.card_count)
    return (*went_out, *still_in, *reversed(position.left))
