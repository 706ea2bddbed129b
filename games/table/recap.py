"""What a returning player missed."""

from dataclasses import dataclass
from itertools import groupby

from django.utils.safestring import SafeString

from games.models import Seat
from games.play.sight import Sight
from games.play.table import Table

from . import log
from .log import Line
from .playback import Playback

MAX_ENTRIES = 12
MAX_MOVES_PLAYED = 30  # on the felt; a longer absence is shown from a later turn


@dataclass(frozen=True)
class Recap:
    since: int
    until: int
    entries: list[list[Line]]  # each is one player's turn, or a call
    earlier: int  # how many entries are left to the replay
    scenes: SafeString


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
    if since >= sight.version:
        return None
    steps = [moment.recent[-1] for moment in sight.moments()[since + 1 :]]
    lines = log.lines(steps, table.names, result=table.game.has_own_result)
    if not (entries := [list(turn) for _, turn in groupby(lines, key=_whose_turn)]):
        return None
    earlier = max(0, len(entries) - MAX_ENTRIES)
    scenes = played_again(table, seat.number, sight, since)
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
    return line if line.is_verdict else getattr(line.event, "seat", line)
