"""Changes to the server that only these tests need. tests/support/tweaks.py has the others."""


def bots_keep_every_card():
    """And call nobody. So each turn is one card, and the deck says whether it is a mistake."""
    from games.policy import bots
    from games.rules import OWN, Place

    def keep(view, habits, dice):
        return Place(view.turn, OWN) if view.held else bots.right_move(view)

    bots.fallible_move, bots.would_call = keep, lambda view, habits, dice: False


def count_slowly():
    """A card and a look are still timed, but for a hundred times as long."""
    from games.policy import looks
    from zouave_site.accounts.models import ExtraTime

    looks.TIME_FACTORS[ExtraTime.NONE] = 100
