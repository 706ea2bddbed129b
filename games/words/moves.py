"""Lifts and placements, whether made by the player, the clock or a stand-in."""

from django.utils.translation import gettext_lazy as _

from games.rules.events import Lifted
from games.rules.referee import Placement

from .cards import the_card
from .names import Names
from .spots import On, describe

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
    """The clock places a card only on its player's own second pack."""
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
