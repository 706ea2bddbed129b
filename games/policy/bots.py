"""How bots choose. They get the view of the table, like everyone else."""

import random
from dataclasses import dataclass

from games.models import Strength
from games.rules import OWN, Action, Lift, Place, Spot, View
from games.rules.referee import belongs, findings, fits


@dataclass(frozen=True)
class Habits:
    slips: float  # chance of putting a card somewhere careless
    bluffs: float  # chance of loading the leader with a card that belongs elsewhere
    spots: float  # chance of seeing a turn's mistake
    imagines: float  # chance of calling a turn that had none


HABITS = {
    Strength.RECRUIT: Habits(slips=0.18, bluffs=0.05, spots=0.35, imagines=0.03),
    Strength.CORPORAL: Habits(slips=0.09, bluffs=0.15, spots=0.65, imagines=0.01),
    Strength.VETERAN: Habits(slips=0.02, bluffs=0.30, spots=0.92, imagines=0.0),
}


def right_move(view: View) -> Action:
    """The next action of a faultless player."""
    assert view.turn is not None
    if view.held is None:
        return Lift(view.turn)
    right = belongs(view.tops, view.turn, view.held)[0]
    # An open misfit can have used up the last table pile.
    return Place(view.turn, right if right in view.spots else OWN)


def fallible_move(view: View, habits: Habits, dice: random.Random) -> Action:
    move = right_move(view)
    if not isinstance(move, Place):
        return move
    assert view.held
    right = belongs(view.tops, move.seat, view.held)
    wrong = [spot for spot in view.spots if spot not in right]
    fitting = [spot for spot in wrong if fits(view.tops, view.held, spot)]
    bluffs = [spot for spot in fitting if spot.kind == "side"]
    if bluffs and dice.random() < habits.bluffs:
        return Place(move.seat, min(bluffs, key=lambda spot: _cards_at(view, spot)))
    if wrong and dice.random() < habits.slips:
        return Place(move.seat, dice.choice(fitting or wrong))
    return move


def would_call(view: View, habits: Habits, dice: random.Random) -> bool:
    return dice.random() < (habits.spots if findings(view.open) else habits.imagines)


def _cards_at(view: View, spot: Spot) -> int:
    seat = view.seats[spot.number]
    return seat.first_count + seat.second_count
