"""Who may see a table, and what each of them sees of it. Whatever is shown is drawn from this."""

from collections.abc import Collection
from dataclasses import replace

from django.contrib.auth.models import AnonymousUser

from games.models import Game
from games.models.moderators import is_moderator
from games.rules import View, view_of
from zouave_site.accounts.models import User

from . import history
from .history import Moment
from .table import Phase, Table


class Sight:
    """What the player at `seat` sees or, with None, what anyone else does. `version` counts the
    actions that are in sight."""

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
    """A view with its first packs face down, while the game hides them and anyone could gain."""
    game = table.game
    is_hidden = game.kind.hides_first_packs and (table.is_playing or game.is_sealed)
    return view.face_down() if is_hidden else view


def may_see(game: Game, seated: Collection[int], user: User | AnonymousUser) -> bool:
    if user.pk in seated:
        return True
    is_allowed = user.pk in Table(game, []).allowed_watchers
    return may_watch(game, is_allowed=is_allowed, is_moderator=is_moderator(user))


def may_watch(game: Game, *, is_allowed: bool, is_moderator: bool) -> bool:
    """Whether someone with no seat may see a table. Until it begins, its address is enough."""
    if game.kind.is_public_once_unsealed:
        return not game.is_sealed
    return game.is_watchable or game.started_at is None or is_allowed or is_moderator
