"""What one viewer may see of a game. Whatever is shown to anybody is drawn from this."""

from dataclasses import replace

from games.rules import View, view_of

from . import history
from .history import Moment
from .phases import Phase
from .table import Table


class Sight:
    """Of the player at `seat` or, with None, of anyone else. `version` counts the actions that
    are in sight."""

    def __init__(self, table: Table, seat: int | None) -> None:
        self._table = table
        self.veiled = is_veiled_from(table, seat)
        game = table.game
        self.version = table.version_before_veil if self.veiled else game.version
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
    return table.phase is not Phase.OPEN and seat != table.veiled_seat


def as_drawn(table: Table, view: View) -> View:
    """First packs that the game hides are shown once nobody can gain by seeing them."""
    game = table.game
    is_hidden = game.kind.hides_first_packs and (table.is_playing or game.is_sealed)
    return view.face_down() if is_hidden else view
