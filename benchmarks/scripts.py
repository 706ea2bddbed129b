"""Whole games, worked out beforehand so that the client has no thinking to do."""

import itertools
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from games import rules
from games.models import Strength
from games.play import bots
from games.rules import OWN, Call, Lift, Place, Position, View
from games.rules.cards import Pile, full_deck

SHORTEST = 150  # actions in each game that `ordinary` gives
DEALS = 100
HABITS = bots.HABITS[Strength.CORPORAL]

Action = Lift | Place | Call


@dataclass(frozen=True, eq=False)
class Script:
    deck: Pile
    actions: list[Action]
    turns: list[int]  # whose turn it is before each action
    end: Position

    @property
    def seat_count(self) -> int:
        return len(self.end.seats)


_numbers = itertools.cycle(range(DEALS))


def ordinary(count: int) -> list[Script]:
    """The next few games of four players with the whole pack, who err, bluff and call."""
    return [_ordinary(next(_numbers)) for _ in range(count)]


@cache
def _ordinary(number: int) -> Script:
    return _search(random.Random(number), fallible, SHORTEST)


def lasting(actions: int) -> Script:
    return _search(random.Random(0), stubborn, actions)


def fallible(view: View, dice: random.Random) -> Action:
    if view.callers and not view.held and bots.would_call(view, HABITS, dice):
        return Call(dice.choice(sorted(view.callers)))
    return bots.fallible_move(view, HABITS, dice)


def stubborn(view: View, dice: random.Random) -> Action:
    """Hardly a card reaches the table, so the game goes round and round, and its calls pile up."""
    move = fallible(view, dice)
    if isinstance(move, Place) and move.on.kind != "side" and dice.random() < 0.95:
        return Place(move.seat, OWN)
    return move


Player = Callable[[View, random.Random], Action]


def play(dice: random.Random, player: Player, deck_size: int = 52, seat_count: int = 4) -> Script:
    deck = tuple(dice.sample(full_deck(deck_size), deck_size))
    position, actions, turns = rules.deal(deck, seat_count), [], []
    while position.order is None:
        turns.append(position.turn)
        actions.append(player(rules.view_of(position), dice))
        position = rules.apply(position, actions[-1])
    return Script(deck, actions, turns, position)


def _search(dice: random.Random, player: Player, shortest: int) -> Script:
    for _ in range(200):
        script = play(dice, player)
        if len(script.actions) >= shortest:
            return script
    raise LookupError(f"No game lasted {shortest} actions.")
