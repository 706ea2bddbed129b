"""What a returning player missed."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.utils.safestring import SafeString

from games.models import Dispute, Seat
from games.state.sight import Sight
from games.state.table import Table

from . import log
from .log import Line
from .playback import Playback

MAX_ENTRIES = 12
MAX_MOVES_PLAYED = 30  # on the felt; a longer absence is shown from a later turn


@dataclass(frozen=True)
class Entry:
    """One player's turn, a call, or a ruling."""

    at: datetime
    lines: tuple[Line, ...] = ()
    ruling: Dispute | None = None


@dataclass(frozen=True)
class Recap:
    since: int
    until: int
    entries: list[Entry]
    earlier: int  # how many entries are left to the replay
    scenes: SafeString

    @property
    def rulings(self) -> list[Dispute]:
        return [entry.ruling for entry in self.entries if entry.ruling]


def missed_since(table: Table, seat: Seat, sight: Sight) -> int:
    """The version from which a player has to catch up. It stays the same until they next act, so
    that a reload shows the same recap."""
    since = seat.seen_version or 0
    if since >= sight.version and seat.recap_from is not None:
        since = seat.recap_from
    last_own = table.game.moves.made_by(seat).filter(number__gte=since).last()
    if last_own is None:
        return since
    return max(last_own.number + 1, seat.seen_version or 0)


def recap(table: Table, seat: Seat, sight: Sight, since: int) -> Recap | None:
    game, scenes = table.game, SafeString("")
    rulings = game.disputes.public().filter(
        state=Dispute.State.RULED, closed_at__gt=seat.seen_at or game.created_at
    )
    entries = [Entry(case.closed_at, ruling=case) for case in rulings if case.closed_at]
    if since < sight.version:
        steps = [moment.recent[-1] for moment in sight.moments()[since + 1 :]]
        for _, grouped in groupby(
            log.lines(steps, table.names, result=game.has_own_result), key=_whose_turn
        ):
            lines = tuple(grouped)
            entries.append(Entry(lines[0].step.at, lines))
        scenes = played_again(table, seat.number, sight, since)
    entries.sort(key=lambda entry: entry.at)
    if not entries:
        return None
    earlier = max(0, len(entries) - MAX_ENTRIES)
    return Recap(since, sight.version, entries[-MAX_ENTRIES:], earlier, scenes)


def played_again(table: Table, viewer: int | None, sight: Sight, since: int) -> SafeString:
    moments, earliest = sight.moments(), sight.version - MAX_MOVES_PLAYED
    if since < earliest:
        between_turns = (
            v for v in range(earliest, sight.version) if not moments[v].position.layout.held
        )
        since = next(between_turns, earliest)
    return Playback.at(table, moments, viewer).between(since, sight.version)


def _whose_turn(line: Line) -> object:
    return line.key if line.is_verdict else getattr(line.event, "seat", line.key)
