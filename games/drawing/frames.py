"""The `#table` element of one revision of a game, as pages, replies and pushes all send it."""

import threading
import zlib
from datetime import datetime

from django.conf import settings
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from games.models import Dispute, Game, Invitation, Seat, Status
from games.policy import deadlines
from games.rules.events import Called
from games.state.table import Table

from . import log
from .board import Board, Sitter
from .engine import cached, draw
from .prompts import prompt
from .rematch import Rematch

LOG_LINES = 8
CALLS_OFFERED = 3  # for dispute; the whole log offers the earlier ones


class Frames:
    """Reads all that it needs when it is made, so the event loop can draw from it."""

    def __init__(self, table: Table) -> None:
        self.game = table.game
        self.revision = table.game.revision
        self.seats = {seat.user_id: seat for seat in table.seats if seat.user_id}
        self._table = table
        self._cases = public_cases(table)
        self._recent = table.moment.recent if table.game.started_at else ()
        self._rematch = Rematch.of(table.game)
        self._invitations = _invitations(table.game)
        self._drawn: dict[int | None, SafeString] = {}
        self._logs: dict[bool, SafeString] = {}
        self._lock = threading.Lock()

    def for_user(self, user_id: int | None) -> SafeString:
        """Drawn at most once for each player, and once for all watchers."""
        seat, invitation = self.seats.get(user_id or 0), self._invitations.get(user_id or 0)
        key = user_id if seat or invitation else None
        with self._lock:
            if key not in self._drawn:
                self._drawn[key] = (
                    self._draw_game(seat)
                    if self.game.started_at
                    else self._draw_waiting(seat, invitation)
                )
            return self._drawn[key]

    def title_for(self, user_id: int | None) -> str:
        return self._title(self.seats.get(user_id or 0))

    def _title(self, seat: Seat | None) -> str:
        if self.game.started_at is None:
            return "Waiting for players" if self.game.ended_at is None else "Called off"
        if self.game.turn is None:
            return "Game over"
        if seat and seat.number == self.game.turn and seat.is_manned:
            return "● Your turn"
        return f"{self._table.to_play.name} to play"

    def _draw_waiting(self, seat: Seat | None, invitation: Invitation | None) -> SafeString:
        table = self._table
        context = {
            "game": self.game,
            "title": self._title(seat),
            "seats": table.seats,
            "seating": self._seating,
            "address": settings.SITE_URL + self.game.get_absolute_url(),
            "invitation": invitation,
            "seat": seat,
            "viewer": seat and table.number_of(seat),
            "hosting": seat is not None and seat.user_id == self.game.host_id,
            "empty_seats": range(self.game.seat_count - len(table.seats)),
        }
        return draw("table/waiting.html", context)

    def _draw_game(self, seat: Seat | None) -> SafeString:
        view, viewer = self._table.view, seat.number if seat else None
        acting = seat is not None and not seat.left
        context = {
            **self._shared,
            **self._board.context(viewer, acting=acting),
            "title": self._title(seat),
            "prompt": prompt(view, self._board.names, viewer if acting else None, self.game.snap),
            "seat": seat,
            "log": self._log(seated=seat is not None),
            "me": None if viewer is None else view.seats[viewer],
            "to_dispute": self._to_dispute(viewer),
        }
        return draw("table/live.html", context)

    @property
    def _seating(self) -> str:
        """Changes whenever the panels round the table must."""
        seats = [(seat.pk, seat.name, seat.left) for seat in self._table.seats]
        return f"{self.game.status}-{zlib.crc32(repr(seats).encode())}"

    @cached_property
    def _board(self) -> Board:
        return Board(self._table.view, [self._sitter(seat) for seat in self._table.seats])

    @cached_property
    def _shared(self) -> dict[str, object]:
        table, game = self._table, self.game
        overturned = {c.call for c in self._cases if c.ruling == Dispute.Ruling.OVERTURN}
        return {
            "game": game,
            "clock": _draw_clock(game.deadline, game.card_deadline, game.snap, game.is_live)
            if table.is_playing
            else "",
            "verdict": log.fresh_verdict(self._lines, overturned),
            "rematch": self._rematch,
            "seating": self._seating,
            "next_game": f"{reverse('next_game')}?after={game.pk}",
            "lift_at": deadlines.lift_allowed_at(table),
            "order": [table.seats[number] for number in table.view.order or ()],
        }

    @cached_property
    def _lines(self) -> list[log.Line]:
        return list(log.lines(self._recent, self._board.names, void=self.game.void))[-LOG_LINES:]

    def _log(self, *, seated: bool) -> SafeString:
        seated = seated and bool(self._cases)  # which is all that tells a player's log apart
        if seated not in self._logs:
            context = {"game": self.game, "lines": self._lines, "cases": self._cases}
            self._logs[seated] = draw("table/log.html", context | {"seated": seated})
        return self._logs[seated]

    def _sitter(self, seat: Seat) -> Sitter:
        if seat.stand_in:
            return Sitter(seat.name, "left" if seat.left else "stand-in")
        slow = self._table.is_playing and not self.game.is_live
        if slow and seat.user and seat.user.is_on_holiday:
            return Sitter(seat.name, "on holiday")
        return Sitter(seat.name)

    def _to_dispute(self, viewer: int | None) -> list[Called]:
        if not self.game.takes_disputes:
            return []
        disputed = {case.call for case in self._cases}
        calls = self._table.position.calls
        mine = [call for call in calls if call.zouaved == viewer and call.number not in disputed]
        return mine[-CALLS_OFFERED:]


@cached(500)
def _draw_clock(
    deadline: datetime | None, card_deadline: datetime | None, snap: int, is_live: bool
) -> SafeString:
    snap_ends = card_deadline and card_deadline - deadlines.NETWORK_MARGIN
    context = {"deadline": deadline, "snap_ends": snap_ends, "snap": snap, "is_live": is_live}
    return draw("table/clock.html", context)


def _invitations(game: Game) -> dict[int, Invitation]:
    if game.status != Status.WAITING:
        return {}
    return {invitation.user_id: invitation for invitation in game.invitations.all()}


def public_cases(table: Table) -> list[Dispute]:
    """What the table may know: disputed calls and a void, but not who reported whom."""
    if not (table.game.disputed or table.game.void):
        return []
    return list(table.game.disputes.public().select_related("raised_by").order_by("opened_at"))
