"""Whether an action from an older page still means what its player meant."""

from games.rules import Action, Call, Lift, Place, Refused
from games.state import history
from games.state.table import Table

MOVED_ON = "The table had moved on, so that did nothing and cost nothing. This is how it stands."


class Stale(Refused):
    pass


def check(table: Table, action: Action, version: int) -> None:
    if version == table.game.version:
        return None
    if version < table.game.version:
        if isinstance(action, Call):
            return _check_call(table, action, version)
        if isinstance(action, Place) and _same_choice(table, version):
            return None
    raise Stale(MOVED_ON)


def _check_call(table: Table, call: Call, version: int) -> None:
    # Placements close all together, so if the page showed the first, it showed this turn.
    position = table.position
    if position.open and position.open[0].number < version:
        return
    earlier = next((c for c in position.calls if c.judged[0].number < version <= c.action), None)
    if earlier is None:
        raise Stale("Too late to call: those placements were closed. It cost you nothing.")
    if earlier.by == call.seat:
        raise Stale("Your call has been heard.")
    raise Stale(f"{table.names[earlier.by]} called first, so your call cost you nothing.")


def _same_choice(table: Table, version: int) -> bool:
    """Whether the same card has stayed in hand, over the same tops."""
    since = table.game.moves.filter(number__gte=version)
    if any(isinstance(move.action, Lift | Place) for move in since):
        return False
    then, now = history.moment_at(table.game, version).position, table.position
    return (then.turn, then.layout.held, then.tops) == (now.turn, now.layout.held, now.tops)
