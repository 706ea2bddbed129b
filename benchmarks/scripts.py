"""Whole games, worked out beforehand so that the client has no thinking to do."""

import itertools
import random
from dataclasses import dataclass

from games import rules
from games.models import Strength
from games.play import bots
from games.rules import Action, Call
from games.rules.cards import Pile, full_deck

SHORTEST = 150  # actions in each game that `ordinary` gives
HABITS = bots.HABITS[Strength.CORPORAL]


@dataclass(frozen=True)
class Script:
    deck: Pile
    actions: list[Action]


Start = tuple[Script, int]  # a game, and how many of its actions have been made


def ordinary(count: int) -> list[Script]:
    """Games of four players with the whole pack. They are the same in every run."""
    own = random.Random(count)
    played = (play(tuple(own.sample(full_deck(52), 52)), 4, own) for _ in itertools.count())
    return list(itertools.islice((one for one in played if len(one.actions) >= SHORTEST), count))


def play(deck: Pile, seat_count: int, dice: random.Random | None) -> Script:
    """With dice, its players err, bluff and call. Without, they make no mistake."""
    position, actions = rules.deal(deck, seat_count), []
    while position.order is None:
        view = rules.view_of(position)
        if dice and view.callers and not view.held and bots.would_call(view, HABITS, dice):
            actions.append(Call(dice.choice(sorted(view.callers))))
        else:
            actions.append(
                bots.fallible_move(view, HABITS, dice) if dice else bots.right_move(view)
            )
        position = rules.apply(position, actions[-1])
    return Script(deck, actions)
