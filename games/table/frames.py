"""The `#table` element of one revision of a game, as pages, replies and pushes all send it."""

import threading

from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.models import Seat
from games.play import sight
from games.play.table import Table

from . import signals
from .begun import BegunTable
from .ending import Ending
from .engine import checksum, draw
from .live_frame import LiveFrame
from .signals import Overlay


class Frames:
    """Every viewer's `#table`, in the language that is active when this is created. It makes all
    its queries then, so that the event loop can draw from it."""

    def __init__(self, table: Table) -> None:
        self.game = game = table.game
        self.revision, self.language = game.revision, translation.get_language()
        self.seats = {seat.user_id: seat for seat in table.seats if seat.user_id}
        self._table, self._deals = table, table.deals
        self._watchers = table.allowed_watchers
        self._begun = BegunTable(table) if game.started_at else None
        self._ending = Ending(table) if game.started_at and not table.is_playing else None
        self._overlays: list[Overlay] = signals.ask(signals.drawing, table=table)
        self._viewers = set(self.seats).union(*(overlay.viewers for overlay in self._overlays))
        self._drawn: dict[int | None, SafeString] = {}
        self._lock = threading.Lock()
        seated = [(seat.pk, seat.name, seat.left) for seat in table.seats]
        self._seating = f"{game.status}-{checksum((seated, game.void))}"

    def for_user(self, user_id: int | None) -> SafeString:
        """A viewer's frame. It is drawn once for each player, and once for all watchers."""
        user_id = user_id if user_id in self._viewers else None
        with self._lock:
            if user_id not in self._drawn:
                self._drawn[user_id] = self.draw(user_id)
            return self._drawn[user_id]

    def draw(self, user_id: int | None, *on_top: str) -> SafeString:
        """Draw a viewer's frame afresh, with any further templates over the overlays."""
        base = "ending" if self._ending else "live" if self._begun else "unbegun"
        *beneath, top = [f"table/{base}.jinja", *(one.template for one in self._overlays), *on_top]
        context = {name: value for one in self._overlays for name, value in one.context.items()}
        seat = self.seats.get(user_id or 0)
        with translation.override(self.language):
            return draw(
                top,
                beneath=beneath,
                game=self.game,
                user_id=user_id,
                seat=seat,
                talk_revision=self._deals[0].talk_revision,
                seating=self._seating_for(seat),
                title=self.title_for(user_id),
                number=self._table.number_of(seat) if seat else None,
                frame=self._begun and LiveFrame(self._begun, seat),
                ending=self._ending,
                **context,
            )

    def may_be_watched_by(self, user_id: int | None, is_moderator: bool) -> bool:
        is_allowed = user_id in self._watchers
        return sight.may_watch(self.game, is_allowed=is_allowed, is_moderator=is_moderator)

    def version_for(self, user_id: int | None) -> int:
        """How many of the game's actions this viewer is shown."""
        return self._begun.side_of(self.seats.get(user_id or 0)).sight.version if self._begun else 0

    def title_for(self, user_id: int | None) -> str:
        is_on = self._table.is_playing or self._table.other_deals_in_play
        deal = self.game.deal_label if is_on else ""
        return " · ".join(filter(None, (self._state_for(user_id), deal)))

    def _state_for(self, user_id: int | None) -> str:
        if self.game.started_at is None:
            return _("Waiting for players") if self.game.ended_at is None else _("Called off")
        if self.game.awaited is None:
            return _("Over") if self._table.other_deals_in_play else _("Game over")
        awaited = self._table.awaited
        if user_id and awaited.user_id == user_id and awaited.is_manned:
            return _("● Your turn")
        return _("%(name)s to play") % {"name": awaited}

    def _seating_for(self, seat: Seat | None) -> str:
        """What changes whenever the panels round the table must be fetched again."""
        is_member = seat is not None and seat.user_id in self._watchers
        return f"{self._seating}-{self._table.may_leave(seat):d}{is_member:d}"
