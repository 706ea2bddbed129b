"""How long a game is likely to last."""

from datetime import timedelta

from django.utils.translation import ngettext

from games.models import Pace
from games.rules.cards import max_seats

# The median turns in a game without mistakes, by deck size, for 2 seats, 3 seats and so on.
# `python -m benchmarks.lengths` measures them.
TURNS = {
    52: [68, 57, 50, 46, 42, 41, 40, 40, 39, 39, 39, 40, 40, 40, 42, 42],
    40: [35, 30, 27, 26, 25, 25, 25, 25, 26, 26, 26, 27],
    28: [14, 13, 13, 13, 14, 15, 16, 16],
}


def describe_pack(deck_size: int, seats: int, pace: Pace) -> str:
    """A choice of pack for a new table, with the length of game that it makes."""
    if seats > max_seats(deck_size):
        return ngettext(
            "%(cards)d cards: too few cards for %(seats)d seat",
            "%(cards)d cards: too few cards for %(seats)d seats",
            seats,
        ) % {"cards": deck_size, "seats": seats}
    turns = TURNS[deck_size][seats - 2]
    longest = pace.duration * turns
    if pace == Pace.LIVE:
        minutes = round(longest / timedelta(minutes=1))
        return ngettext(
            "%(cards)d cards: about %(turns)d turns, up to %(minutes)d minute",
            "%(cards)d cards: about %(turns)d turns, up to %(minutes)d minutes",
            minutes,
        ) % {"cards": deck_size, "turns": turns, "minutes": minutes}
    return ngettext(
        "%(cards)d cards: about %(turns)d turns, up to %(days)d day",
        "%(cards)d cards: about %(turns)d turns, up to %(days)d days",
        longest.days,
    ) % {"cards": deck_size, "turns": turns, "days": longest.days}
