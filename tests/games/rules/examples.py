"""Positions for the rules' tests."""

import random

from hypothesis import strategies as st

from games import rules
from games.rules import Call, Leave, Lift, Place, Restore
from games.rules.actions import read_spot
from games.rules.cards import DECK_SIZES, full_deck, max_seats
from games.rules.referee import belongs
from tests.support.tables import stack


def dealt(table_card, *hands, size=28):
    return rules.deal(stack(table_card, *hands, size=size), len(hands))


def after(position, *actions):
    """The seat to play lifts or places ("lift", "own", "side:1"); other actions pass as given."""
    for action in actions:
        if action == "lift":
            action = Lift(position.turn)
        elif isinstance(action, str):
            action = Place(position.turn, read_spot(action))
        position = rules.apply(position, action)
    return position


def right_action(position):
    seat, card = position.turn, position.layout.held
    return Place(seat, belongs(position.tops, seat, card)[0]) if card else Lift(seat)


def any_action(position, dice):
    view, roll = rules.view_of(position), dice.random()
    standing = [call.number for call in position.calls if call.number not in position.overturned]
    if roll < 0.1 and view.callers:
        return Call(dice.choice(view.callers))
    if 0.1 < roll < 0.105:
        return Leave(dice.choice(position.contenders))
    if 0.11 < roll < 0.15 and standing:
        return Restore(dice.choice(standing))
    right = right_action(position)
    if view.held and (roll > 0.8 or right.on not in view.spots):
        return Place(position.turn, dice.choice(view.spots))
    return right


@st.composite
def deals(draw):
    size = draw(st.sampled_from(DECK_SIZES))
    deck = random.Random(draw(st.integers())).sample(full_deck(size), size)
    return rules.deal(tuple(deck), draw(st.integers(2, max_seats(size))))


@st.composite
def wild_games(draw):
    """The positions of a game with mistakes, calls, leavers and overturned calls."""
    positions, dice = [draw(deals())], random.Random(draw(st.integers()))
    while positions[-1].order is None and len(positions) < 250:
        positions.append(rules.apply(positions[-1], any_action(positions[-1], dice)))
    return positions
