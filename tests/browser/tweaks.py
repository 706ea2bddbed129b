"""Changes to the server that only these tests need. tests/support/tweaks.py has the others."""

from games.play import bots
from games.rules import OWN, Place
from tests.support.tweaks import LONG


def bots_wait_to_be_hurried(patch):
    patch(bots, "BEAT", LONG)
    patch(bots, "WATCHED_PAUSE", LONG)


def bots_keep_every_card(patch):
    """And call nobody. So each turn is one card, and the deck says whether it is a mistake."""

    def keep(view, habits, dice):
        return Place(view.turn, OWN) if view.held else bots.right_move(view)

    patch(bots, "fallible_move", keep)
    patch(bots, "would_call", lambda view, habits, dice: False)
