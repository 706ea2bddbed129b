"""Each event of a game, as the log tells it."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from games.rules.events import (
    Called,
    Ended,
    Event,
    HandedBack,
    Left,
    Lifted,
    Overturned,
    PutRight,
    WentOut,
)
from games.rules.referee import Placement

from . import calls, findings, placements
from .names import Names, listed


def worth_telling(events: Iterable[Event], *, result: bool) -> list[Event]:
    """The events for a log. Without `result`, as in a voided game, it leaves out who won."""
    return [event for event in events if result or not isinstance(event, Ended)]


def tell(event: Event, names: Names, viewer: int | None = None) -> str:
    match event:
        case Lifted() | Placement():
            return placements.tell_of_player(event, names, viewer)
        case Called():
            return f"{calls.shouted(event, names, viewer)} {calls.verdict(event, names, viewer)}"
        case PutRight(finding):
            uncalled = _("Nobody called, but a misfit never stands.")
            return f"{uncalled} {findings.wound_back(finding.placement, names, viewer)}"
        case WentOut(seat) if seat == viewer:
            return _("You are out of cards, and safe.")
        case WentOut(seat):
            return _("%(name)s is out of cards, and safe.") % {"name": names[seat]}
        case Left(seat) if seat == viewer:
            return _("You leave the game.")
        case Left(seat):
            return _("%(name)s leaves the game.") % {"name": names[seat]}
        case Overturned(call):
            return calls.overturned(call, names, viewer)
        case HandedBack():
            return calls.handed_back(event, names, viewer)
        case Ended(order):
            over = _("The game is over.")
            return f"{over} {result(order, names, viewer)}"


def result(order: Sequence[int], names: Names, viewer: int | None = None) -> str:
    blanks = {"winner": names[order[0]], "loser": names[order[-1]]}
    if order[0] == viewer:
        return _("You win, and %(loser)s is ZOUAVED.") % blanks
    if order[-1] == viewer:
        return _("%(winner)s wins, and you are ZOUAVED.") % blanks
    return _("%(winner)s wins, and %(loser)s is ZOUAVED.") % blanks


def shared_result(
    winners: Sequence[int], losers: Sequence[int], names: Names, viewer: int | None
) -> str:
    """A result in which places can be shared. A dead heat has no winner and no loser."""
    if not winners:
        return _("A dead heat! Nobody is ZOUAVED.")
    if len(winners) == len(losers) == 1:
        return result([*winners, *losers], names, viewer)
    if viewer in winners:
        won = _("You share the win.") if len(winners) > 1 else _("You win.")
    else:
        won = _("%(names)s share the win.") if len(winners) > 1 else _("%(names)s wins.")
    if viewer in losers:
        lost = _("You share the last place.") if len(losers) > 1 else _("You are ZOUAVED.")
    else:
        lost = _("%(names)s are ZOUAVED.") if len(losers) > 1 else _("%(names)s is ZOUAVED.")
    sentences = ((won, winners), (lost, losers))
    return " ".join(words % {"names": listed(names[n] for n in who)} for words, who in sentences)
