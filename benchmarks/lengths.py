"""Measure the table in games/lobby/setup.py: the median turns in games without mistakes."""

import random
import statistics

from games import rules
from games.rules.cards import DECK_SIZES, full_deck, max_seats
from games.rules.referee import belongs

DEALS = 500


def turns_in_a_game(size: int, seats: int, dice: random.Random) -> int:
    position, turns = rules.deal(tuple(dice.sample(full_deck(size), size)), seats), 0
    while position.order is None:
        seat, card = position.turn, position.layout.held
        if card:
            spot = belongs(position.tops, seat, card)[0]
            position = rules.apply(position, rules.Place(seat, spot))
        else:
            position = rules.apply(position, rules.Lift(seat))
            turns += position.order is None
    return turns


if __name__ == "__main__":
    dice = random.Random(1860)
    for size in DECK_SIZES:
        medians = [
            statistics.median_low(turns_in_a_game(size, seats, dice) for _ in range(DEALS))
            for seats in range(2, max_seats(size) + 1)
        ]
        print(f"{size}: {medians},")
