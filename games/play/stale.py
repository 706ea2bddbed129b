"""Whether an action from an older page still means what its player meant."""

from django.utils.translation import gettext_lazy as _

from games.models import Actor, Move
from games.rules import Action, Call, Lift, Place
from games.words import Refused

from . import history
from .table import Table

LATE_CALL = _("Your call arrived too late to count. You take no cards for it.")
MOVED_ON = _("The table had moved on, so that did nothing and cost nothing. This is how it stands.")


class Stale(Refused):
    pass


class BeatenByTheClock(Stale):
    def __init__(self, move: Move) -> None:
        super().__init__(
            _("That arrived after your time ran out, and the clock had played for you.")
        )
        self.move = move


def check(table: Table, action: Action, version: int) -> None:
    if version == table.game.version:
        return None
    if version < table.game.version:
        if isinstance(action, Call):
            return _check_call(table, action, version)
        if isinstance(action, Place) and _same_choice(table, version):
            return None
        if isinstance(action, Lift | Place):
            _check_the_clock(table, action.seat, version)
            own = table.game.moves.filter(number=version, actor=Actor.PLAYER).first()
            if own and own.action == action:  # it is sent again if its reply is lost
                raise Stale(_("That had already gone through."))
    raise Stale(MOVED_ON)


def _check_call(table: Table, call: Call, version: int) -> None:
    # The call still counts if the page showed a placement of the turn that is now open.
    position = table.position
    if position.open and position.open[0].number < version:
        return
    earlier = next((c for c in position.calls if c.judged[0].number < version <= c.action), None)
    if earlier is None:
        raise Stale(LATE_CALL)
    if earlier.by == call.seat:
        raise Stale(_("Your call has been heard."))
    name = table.names[earlier.by]
    raise Stale(_("%(name)s called first, so your call cost you nothing.") % {"name": name})


def _check_the_clock(table: Table, seat: int, version: int) -> None:
    """Refuse if the clock laid the card. It may have lifted it first, which is one more move."""
    moves = table.game.moves.filter(number__range=(version, version + 1), actor=Actor.CLOCK)
    if laid := moves.filter(written__seat=seat, written__do="place").first():
        raise BeatenByTheClock(laid)


def _same_choice(table: Table, version: int) -> bool:
    """Whether the same card has stayed in hand, over the same tops."""
    since = table.game.moves.filter(number__gte=version)
    if any(isinstance(move.action, Lift | Place) for move in since):
        return False
    then, now = history.moment_at(table.game, version).position, table.position
    return (then.turn, then.layout.held, then.tops) == (now.turn, now.layout.held, now.tops)
