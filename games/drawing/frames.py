"""The `#table` element of one revision of a game, as pages, replies and pushes all send it."""

import threading
import zlib

from django.conf import settings
from django.utils.safestring import SafeString

from games.access import visibility
from games.models import Invitation, Seat, Status
from games.state.table import Table
from games.words import story

from .begun import BegunTable
from .engine import Context, draw
from .sitters import sitters_at


class Frames:
    """Reads all that it needs when it is made, so the event loop can draw from it."""

    def __init__(self, table: Table) -> None:
        self.game = table.game
        self.revision = table.game.revision
        self.seats = {seat.user_id: seat for seat in table.seats if seat.user_id}
        self._table = table
        self._begun = BegunTable(table) if table.game.started_at else None
        self._members = visibility.members_watching(table.game)
        self._invitations = {}
        if table.game.status == Status.WAITING:
            self._invitations = {i.user_id: i for i in self.game.invitations.select_related("user")}
        self._drawn: dict[int | None, SafeString] = {}
        self._lock = threading.Lock()
        self._kept_for = [
            invitation.user
            for invitation in self._invitations.values()
            if not invitation.removed and invitation.user_id not in self.seats
        ]
        self._counts_in_circle = self._rematch_counts()
        # Changes whenever the panels round the table must.
        seated = [(seat.pk, seat.name, seat.left) for seat in table.seats]
        seating = repr((seated, len(self._kept_for), self.game.void))
        self._seating = f"{self.game.status}-{zlib.crc32(seating.encode())}"

    def for_user(self, user_id: int | None) -> SafeString:
        """Drawn at most once for each player, and once for all watchers."""
        seat, invitation = self.seats.get(user_id or 0), self._invitations.get(user_id or 0)
        key = user_id if seat or invitation else None
        with self._lock:
            if key not in self._drawn:
                self._drawn[key] = self._draw(seat, invitation)
            return self._drawn[key]

    def may_be_watched_by(self, user_id: int | None, is_moderator: bool) -> bool:
        is_member = user_id in self._members
        return visibility.may_watch(self.game, is_member=is_member, is_moderator=is_moderator)

    def version_for(self, user_id: int | None) -> int:
        """How many of the game's actions this viewer is shown."""
        return self._begun.sight_of(self.seats.get(user_id or 0)).version if self._begun else 0

    def title_for(self, user_id: int | None) -> str:
        if self.game.started_at is None:
            return "Waiting for players" if self.game.ended_at is None else "Called off"
        if self.game.awaited is None:
            return "Game over"
        awaited = self._table.awaited
        if user_id and awaited.user_id == user_id and awaited.is_manned:
            return "● Your turn"
        return f"{awaited} to play"

    def _rematch_counts(self) -> bool | None:
        """For a circle's finished game, and for its waiting rematch. Otherwise it is None."""
        game, players = self.game, [seat.user_id for seat in self._table.seats]
        if game.circle_id and game.ended_at:
            return self._members.issuperset(players)
        if game.status == Status.WAITING and game.follows and game.follows.circle_id:
            return game.follows.rematch_counts(players + [user.pk for user in self._kept_for])
        return None

    def _draw(self, seat: Seat | None, invitation: Invitation | None) -> SafeString:
        table, game = self._table, self.game
        title = self.title_for(seat.user_id if seat else None)
        in_circle = seat is not None and seat.user_id in self._members
        context: Context = {
            "game": game,
            "seat": seat,
            "title": title,
            "in_circle": in_circle,
            "counts_in_circle": self._counts_in_circle,
            "seating": f"{self._seating}-{may_leave(table, seat):d}{in_circle:d}",
        }
        if self._begun:
            return draw("table/live.jinja", context | self._begun.context(seat))
        absent = [other for other in table.absent if other != seat]  # the viewer is here
        context |= {
            "chairs": list(zip(table.seats, sitters_at(table), strict=True)),
            "host": self.seats.get(game.host_id),
            "address": settings.SITE_URL + game.get_absolute_url(),
            "invitation": invitation,
            "viewer": seat and table.number_of(seat),
            "hosting": seat is not None and seat.user_id == game.host_id,
            "empty_seats": range(game.seat_count - len(table.seats)),
            "absent": absent,
            "missing": absent and story.listed(map(str, absent)),
            "kept_for": self._kept_for,
            "rated": table.is_for_rating,
        }
        return draw("table/waiting.jinja", context)


def may_leave(table: Table, seat: Seat | None) -> bool:
    return seat is not None and table.is_playing and seat.number in table.position.contenders
