"""The `#table` element of one revision of a game, as pages, replies and pushes all send it."""

import threading
import zlib

from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.lobby.waiting import WaitingTable
from games.matches.scoreboard import Scoreboard
from games.models import Seat, Status
from games.play import sight
from games.play.table import Table
from games.rooms.overlay import Screens

from .begun import BegunTable
from .ending import InCircle
from .engine import draw
from .parts import Page


class Frames:
    """In the language that is active when it is created. It makes all its queries then, so the
    event loop can draw from it."""

    def __init__(self, table: Table) -> None:
        self.game = table.game
        self.revision, self.language = table.game.revision, translation.get_language()
        self.seats = {seat.user_id: seat for seat in table.seats if seat.user_id}
        self._table = table
        self._board = Scoreboard.read(table.game)
        self._begun = BegunTable(table, self._board) if table.game.started_at else None
        self._screens = Screens.of(table.game)
        self._waiting = WaitingTable(table, self._screens)
        self._members = sight.members_watching(table.game)
        self._drawn: dict[int | None, SafeString] = {}
        self._lock = threading.Lock()
        self._counts_in_circle = self._rematch_counts()
        seated = [(seat.pk, seat.name, seat.left) for seat in table.seats]
        # Anyone can read the sum of this, so it has nothing of the code itself.
        screens = self._screens and (self._screens.added, self._screens.code_ends_at)
        seating = repr((seated, len(self._waiting.kept_for), self.game.void, screens))
        self._seating = f"{self.game.status}-{zlib.crc32(seating.encode())}"

    def for_user(self, user_id: int | None) -> SafeString:
        """Drawn at most once for each player or invitee, and once for all watchers."""
        if user_id not in self.seats and user_id not in self._waiting.invitations:
            user_id = None
        with self._lock:
            if user_id not in self._drawn:
                with translation.override(self.language):
                    self._drawn[user_id] = self._draw(user_id)
            return self._drawn[user_id]

    def for_a_screen(self) -> SafeString:
        """What a watcher sees or, until the game begins, its invitation."""
        if self.game.status != Status.WAITING:
            return self.for_user(None)
        with translation.override(self.language):
            page, circle = self._page(None), InCircle(False, None)
            return self._waiting.draw(None, page, circle, on_a_screen=True)

    def may_be_watched_by(self, user_id: int | None, is_moderator: bool) -> bool:
        is_member = user_id in self._members
        return sight.may_watch(self.game, is_member=is_member, is_moderator=is_moderator)

    def version_for(self, user_id: int | None) -> int:
        """How many of the game's actions this viewer is shown."""
        return self._begun.sight_of(self.seats.get(user_id or 0)).version if self._begun else 0

    def title_for(self, user_id: int | None) -> str:
        is_one_deal = self._board and self._board.in_play
        return " · ".join(
            [self._state_for(user_id), *([self.game.deal_label] if is_one_deal else [])]
        )

    def _state_for(self, user_id: int | None) -> str:
        if self.game.started_at is None:
            return _("Waiting for players") if self.game.ended_at is None else _("Called off")
        if self.game.awaited is None:
            return _("Over") if self._board and self._board.in_play else _("Game over")
        awaited = self._table.awaited
        if user_id and awaited.user_id == user_id and awaited.is_manned:
            return _("● Your turn")
        return _("%(name)s to play") % {"name": awaited}

    def _rematch_counts(self) -> bool | None:
        """For a circle's finished game, and for its waiting rematch. Otherwise it is None."""
        game, players = self.game, [seat.user_id for seat in self._table.seats]
        if game.circle_id and game.ended_at:
            return self._members.issuperset(players)
        if game.status == Status.WAITING and game.follows and game.follows.circle_id:
            invited = [user.pk for user in self._waiting.kept_for]
            return game.follows.rematch_counts(players + invited)
        return None

    def _draw(self, user_id: int | None) -> SafeString:
        seat, page = self.seats.get(user_id or 0), self._page(user_id)
        circle = InCircle(self._is_seated_member(user_id), self._counts_in_circle)
        if self._begun:
            return draw("table/live.jinja", frame=self._begun.frame(seat, page, circle))
        return self._waiting.draw(user_id, page, circle)

    def _page(self, user_id: int | None) -> Page:
        first_deal = self._board.deals[0] if self._board else self.game
        can_leave = may_leave(self._table, self.seats.get(user_id or 0), self._board)
        return Page(
            revision=self.game.revision,
            talk_revision=first_deal.talk_revision,
            seating=f"{self._seating}-{can_leave:d}{self._is_seated_member(user_id):d}",
            title=self.title_for(user_id),
            has_screen=bool(self._screens and self._screens.added),
        )

    def _is_seated_member(self, user_id: int | None) -> bool:
        return user_id in self.seats and user_id in self._members


def may_leave(table: Table, seat: Seat | None, board: Scoreboard | None) -> bool:
    return table.holds_cards(seat) or bool(seat and board and board.may_leave(seat.user_id))
