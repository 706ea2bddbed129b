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


def describe_length(deck_size: int, seats: int, pace: Pace | None) -> str:
    """The length of game that a pack makes. A game with no deadline has no pace."""
    if seats > max_seats(deck_size):
        return ngettext(
            "too few cards for %(seats)d seat", "too few cards for %(seats)d seats", seats
        ) % {"seats": seats}
    turns = TURNS[deck_size][seats - 2]
    if pace is None:
        return ngettext("about %(turns)d turn", "about %(turns)d turns", turns) % {"turns": turns}
    longest = pace.duration * turns
    if pace == Pace.LIVE:
        minutes = round(longest / timedelta(minutes=1))
        return ngettext(
            "about %(turns)d turns, up to %(minutes)d minute",
            "about %(turns)d turns, up to %(minutes)d minutes",
            minutes,
        ) % {"turns": turns, "minutes": minutes}
    return ngettext(
        "about %(turns)d turns, up to %(days)d day",
        "about %(turns)d turns, up to %(days)d days",
        longest.days,
    ) % {"turns": turns, "days": longest.days}
