"""Where a card went or belonged, as the table was when the card was placed."""

from enum import Enum, auto

from django.utils.translation import gettext_lazy as _

from games.rules import Spot
from games.rules.referee import Placement

from .cards import as_covered
from .names import Names


class On(Enum):
    """The kinds of spot that need different sentences."""

    NEW = auto()  # a new table pile
    TABLE = auto()
    SIDE = auto()  # the second pack of a player who did not place the card
    YOUR_SIDE = auto()  # the same, when it is the viewer's
    OWN = auto()  # the second pack of the player who placed the card
    YOUR_OWN = auto()  # the same, when it is the viewer's


SPOT_NAMES = {
    On.NEW: _("a new table pile"),
    On.TABLE: _("the table's %(under)s"),
    On.SIDE: _("%(owner)s's %(under)s"),
    On.YOUR_SIDE: _("your %(under)s"),
    On.OWN: _("their own second pack"),
    On.YOUR_OWN: _("your own second pack"),
}
ON_SPOTS = {
    # Translators: These labels follow a picture of the card that was placed.
    On.NEW: _("on a new table pile"),
    On.TABLE: _("on the table's %(under)s"),
    On.SIDE: _("on %(owner)s's %(under)s"),
    On.YOUR_SIDE: _("on your %(under)s"),
    On.OWN: _("on their own second pack"),
    On.YOUR_OWN: _("on your own second pack"),
}


def describe(
    placement: Placement, spot: Spot, names: Names, viewer: int | None
) -> tuple[On, dict[str, str]]:
    """Which sentence a spot needs, and what fills that sentence's `owner` and `under`."""
    if spot.kind == "own":
        on = On.YOUR_OWN if placement.seat == viewer else On.OWN
        return on, {"owner": names[placement.seat]}
    under = placement.tops.under(placement.seat, spot)
    if under is None:
        return On.NEW, {}
    if spot.kind == "table":
        return On.TABLE, {"under": as_covered(under)}
    on = On.YOUR_SIDE if spot.number == viewer else On.SIDE
    return on, {"owner": names[spot.number], "under": as_covered(under)}


def spot_name(placement: Placement, spot: Spot, names: Names, viewer: int | None = None) -> str:
    on, blanks = describe(placement, spot, names, viewer)
    return SPOT_NAMES[on] % blanks


def on_spot(placement: Placement, spot: Spot, names: Names, viewer: int | None = None) -> str:
    on, blanks = describe(placement, spot, names, viewer)
    return ON_SPOTS[on] % blanks
