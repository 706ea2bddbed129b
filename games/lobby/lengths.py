"""How long a game is likely to last."""

from datetime import timedelta

from games.models import Pace
from games.rules.cards import max_seats

# The median turns in a game without mistakes, by deck size, for 2 seats, 3 seats and so on.
# `python -m benchmarks.lengths` measures them.
TURNS = {
    52: [68, 57, 50, 46, 42, 41, 40, 40, 39, 39, 39, 40, 40, 40, 42, 42],
    40: [35, 30, 27, 26, 25, 25, 25, 25, 26, 26, 26, 27],
    28: [14, 13, 13, 13, 14, 15, 16, 16],
}


def expected_length(deck_size: int, seats: int, pace: Pace) -> str:
    if seats > max_seats(deck_size):
        return f"too few cards for {seats} seats"
    turns = TURNS[deck_size][seats - 2]
    longest = pace.duration * turns
    if pace == Pace.LIVE:
        return f"about {turns} turns, up to {round(longest / timedelta(minutes=1))} minutes"
    return f"about {turns} turns, up to {longest.days} days"
