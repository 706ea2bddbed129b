"""A call, its forfeit, and what follows when it is overturned."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.rules.events import Called, HandedBack

from .findings import explain
from .names import Names, listed

MAX_GIVERS_NAMED = 3


def shouted(call: Called, names: Names, viewer: int | None) -> str:
    if call.by == viewer:
        return _("You call “Zouave!”")
    return _("%(name)s calls “Zouave!”") % {"name": names[call.by]}


def called_out(call: Called, names: Names, viewer: int | None = None) -> str:
    blanks = {"caller": names[call.by], "accused": names[call.accused]}
    if call.by == viewer:
        return _("You call %(accused)s out.") % blanks
    if call.accused == viewer:
        return _("%(caller)s calls you out.") % blanks
    return _("%(caller)s calls %(accused)s out.") % blanks


def verdict(call: Called, names: Names, viewer: int | None = None) -> str:
    return f"{found_by(call, names, viewer)} {cost_of(call, names, viewer)}"


def found_by(call: Called, names: Names, viewer: int | None = None) -> str:
    if call.finding:
        return explain(call.finding, names, viewer)
    if call.accused == viewer:
        return _("A false call: you made no mistake.")
    return _("A false call: %(name)s made no mistake.") % {"name": names[call.accused]}


def zouaved(call: Called, names: Names, viewer: int | None = None) -> str:
    """Say whom the call has caught. Players' pages keep "Zouaved" for the last one in."""
    you, blanks = call.zouaved == viewer, {"name": names[call.zouaved]}
    if call.finding:
        return _("You are caught!") if you else _("%(name)s is caught!") % blanks
    if you:
        return _("You are caught by your own call!")
    return _("%(name)s is caught by their own call!") % blanks


def cost_of(call: Called, names: Names, viewer: int | None = None) -> str:
    you, count = call.zouaved == viewer, len(call.givers)
    blanks = {"name": names[call.zouaved], "count": count}
    if not count:
        if you:
            return _("Nobody has a card to give you.")
        return _("Nobody has a card to give %(name)s.") % blanks
    if count == len(call.judged[0].tops.sides) - 1:
        if you:
            return _("You take a card from each player.")
        return _("%(name)s takes a card from each player.") % blanks
    if count > MAX_GIVERS_NAMED:
        return _from_many(count, you=you) % blanks
    if call.givers == (viewer,):
        return _("%(name)s takes a card from you.") % blanks
    blanks["givers"] = _list(call.givers, names, viewer, pgettext("one of %(givers)s", "you"))
    if you:
        return _("You take a card from %(givers)s.") % blanks
    return _("%(name)s takes a card from %(givers)s.") % blanks


def overturned(call: Called, names: Names, viewer: int | None) -> str:
    if call.zouaved == viewer:
        return _("A moderator overturns the call that caught you.")
    name = names[call.zouaved]
    return _("A moderator overturns the call that caught %(name)s.") % {"name": name}


def handed_back(event: HandedBack, names: Names, viewer: int | None) -> str:
    you, blanks = event.seat == viewer, {"name": names[event.seat]}
    if not event.takers:
        if you:
            return _("You have no card to hand back.")
        return _("%(name)s has no card to hand back.") % blanks
    if event.takers == (viewer,):
        return _("%(name)s hands a card back to you.") % blanks
    blanks["takers"] = _list(event.takers, names, viewer, pgettext("one of %(takers)s", "you"))
    if you:
        return _("You hand a card back to %(takers)s.") % blanks
    return _("%(name)s hands a card back to %(takers)s.") % blanks


def _from_many(count: int, *, you: bool) -> str:
    if you:
        return ngettext(
            "You take a card from %(count)d player.",
            "You take a card from each of %(count)d players.",
            count,
        )
    return ngettext(
        "%(name)s takes a card from %(count)d player.",
        "%(name)s takes a card from each of %(count)d players.",
        count,
    )


def _list(seats: Sequence[int], names: Names, viewer: int | None, you: str) -> str:
    return listed(you if seat == viewer else names[seat] for seat in seats)
