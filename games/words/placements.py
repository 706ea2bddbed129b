"""Lifts and placements in words, and where a card went or belonged."""

from enum import Enum, auto

from django.utils.translation import gettext_lazy as _

from games.rules import Spot
from games.rules.events import Lifted
from games.rules.referee import Placement

from .cards import as_covered, the_card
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


YOU_PLACE = {
    On.NEW: _("You place %(card)s on a new table pile."),
    On.TABLE: _("You place %(card)s on the table's %(under)s."),
    On.SIDE: _("You place %(card)s on %(owner)s's %(under)s."),
    On.YOUR_OWN: _("You place %(card)s on your own second pack."),
}
ANOTHER_PLACES = {
    On.NEW: _("%(name)s places %(card)s on a new table pile."),
    On.TABLE: _("%(name)s places %(card)s on the table's %(under)s."),
    On.SIDE: _("%(name)s places %(card)s on %(owner)s's %(under)s."),
    On.YOUR_SIDE: _("%(name)s places %(card)s on your %(under)s."),
    On.OWN: _("%(name)s places %(card)s on their own second pack."),
}
YOUR_STAND_IN_PLACES = {
    On.NEW: _("Playing for you, a stand-in places %(card)s on a new table pile."),
    On.TABLE: _("Playing for you, a stand-in places %(card)s on the table's %(under)s."),
    On.SIDE: _("Playing for you, a stand-in places %(card)s on %(owner)s's %(under)s."),
    On.YOUR_OWN: _("Playing for you, a stand-in places %(card)s on your own second pack."),
}
ANOTHERS_STAND_IN_PLACES = {
    On.NEW: _("Playing for %(name)s, a stand-in places %(card)s on a new table pile."),
    On.TABLE: _("Playing for %(name)s, a stand-in places %(card)s on the table's %(under)s."),
    On.SIDE: _("Playing for %(name)s, a stand-in places %(card)s on %(owner)s's %(under)s."),
    On.YOUR_SIDE: _("Playing for %(name)s, a stand-in places %(card)s on your %(under)s."),
    On.OWN: _("Playing for %(name)s, a stand-in places %(card)s on their own second pack."),
}


def tell_of_player(event: Lifted | Placement, names: Names, viewer: int | None) -> str:
    you, blanks = event.seat == viewer, _who_and_what(event, names)
    if isinstance(event, Placement):
        on, spot = describe(event, event.on, names, viewer)
        return (YOU_PLACE if you else ANOTHER_PLACES)[on] % (blanks | spot)
    if not event.turned_over:
        return (_("You lift %(card)s.") if you else _("%(name)s lifts %(card)s.")) % blanks
    if you:
        return _("You turn your second pack over and lift %(card)s.") % blanks
    return _("%(name)s turns their second pack over and lifts %(card)s.") % blanks


def tell_of_stand_in(event: Lifted | Placement, names: Names, viewer: int | None = None) -> str:
    you, blanks = event.seat == viewer, _who_and_what(event, names)
    if isinstance(event, Placement):
        on, spot = describe(event, event.on, names, viewer)
        return (YOUR_STAND_IN_PLACES if you else ANOTHERS_STAND_IN_PLACES)[on] % (blanks | spot)
    if you:
        return _("Playing for you, a stand-in lifts %(card)s.") % blanks
    return _("Playing for %(name)s, a stand-in lifts %(card)s.") % blanks


def tell_of_clock(event: Lifted | Placement, names: Names, viewer: int | None = None) -> str:
    # The clock places a card only on its player's own second pack.
    you, lifts = event.seat == viewer, isinstance(event, Lifted)
    if lifts and you:
        sentence = _("Time is up for you, so the clock lifts %(card)s.")
    elif lifts:
        sentence = _("Time is up for %(name)s, so the clock lifts %(card)s.")
    elif you:
        sentence = _("Time is up for you, so the clock lays %(card)s on your own second pack.")
    else:
        sentence = _(
            "Time is up for %(name)s, so the clock lays %(card)s on their own second pack."
        )
    return sentence % _who_and_what(event, names)


def _who_and_what(event: Lifted | Placement, names: Names) -> dict[str, str]:
    return {"name": names[event.seat], "card": the_card(event.card)}
