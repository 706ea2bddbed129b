"""What one viewer may see of a game. Whatever is shown to anybody is drawn from this."""

from dataclasses import replace

from games.rules import View, view_of

from . import history
from .history import Moment
from .table import Table


class Sight:
    """Of the player at `seat` or, with None, of anyone else."""

    def __init__(self, table: Table, seat: int | None) -> None:
        self._table = table
        self.veiled = is_veiled_from(table, seat)
        game = table.game
        self.version = game.version  # how many actions are in sight
        if self.veiled:
            assert game.veiled_from is not None
            self.version = game.veiled_from
        self.moment = history.moment_at(game, self.version) if self.veiled else table.moment

    @property
    def view(self) -> View:
        """The table now. Under the veil, only its version and whose turn it is are up to date."""
        now = self._table.view
        if not self.veiled:
            return as_drawn(self._table, now)
        before = as_drawn(self._table, view_of(self.moment.position))
        return replace(before, version=now.version, turn=now.turn, open=(), callers=())

    def moments(self) -> list[Moment]:
        return history.moments(self._table.game)[: self.version + 1]


def is_veiled_from(table: Table, seat: int | None) -> bool:
    return table.game.veiled_from is not None and seat != veiled_seat(table)


def veiled_seat(table: Table) -> int:
    """Whose turn is under the veil. Nothing closes its placements until the veil is lifted."""
    position = table.position
    return position.open[0].seat if position.open else position.turn


def as_drawn(table: Table, view: View) -> View:
    """At a glance table first packs lie face down, or most turns could be worked out beforehand."""
    game = table.game
    return view.face_down() if game.glance and (table.is_playing or game.is_sealed) else view
