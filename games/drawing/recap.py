"""What a returning player missed."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from games.models import Dispute, Seat
from games.state import history
from games.state.table import Table

from . import log
from .log import Line

MAX_ENTRIES = 12


@dataclass(frozen=True)
class Entry:
    """One player's turn, a call, or a ruling."""

    at: datetime
    lines: tuple[Line, ...] = ()
    ruling: Dispute | None = None


@dataclass(frozen=True)
class Recap:
    since: int
    entries: list[Entry]
    earlier: int  # how many entries are left to the replay


def recap(table: Table, seat: Seat, since: int | None = None) -> Recap | None:
    """What has happened since version `since`, or since the player last looked."""
    game = table.game
    if since is None:
        since = max(seat.seen_version or 0, _after_own_last_move(table, seat))
    rulings = game.disputes.public().filter(
        state=Dispute.State.RULED, closed_at__gt=seat.seen_at or game.created_at
    )
    entries = [Entry(case.closed_at, ruling=case) for case in rulings if case.closed_at]
    if since < game.version:
        steps = [m.recent[-1] for m in history.moments(game) if m.position.version > since]
        for _, grouped in groupby(log.lines(steps, table.names, void=game.void), key=_whose_turn):
            lines = tuple(grouped)
            entries.append(Entry(lines[0].step.at, lines))
    entries.sort(key=lambda entry: entry.at)
    if not entries:
        return None
    return Recap(since, entries[-MAX_ENTRIES:], max(0, len(entries) - MAX_ENTRIES))


def _after_own_last_move(table: Table, seat: Seat) -> int:
    own = table.game.moves.made_by(seat)
    last = own.filter(number__gte=seat.seen_version or 0).last()
    return last.number + 1 if last else 0


def _whose_turn(line: Line) -> object:
    return line.key if line.is_verdict else getattr(line.event, "seat", line.key)
