"""What the viewers of a begun game share."""

from dataclasses import replace

from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from games.models import Dispute, Seat
from games.play import answers, deadlines, history, looks
from games.play.sight import Sight, is_veiled_from
from games.play.table import Table
from games.rules.events import Called

from . import log
from .counts import draw_clock
from .felt import Board, sitters_at

LOG_LINES = 8


class Side:
    """What all viewers on one side of the veil share."""

    def __init__(self, table: Table, sight: Sight, cases: list[Dispute]) -> None:
        self.sight, view = sight, sight.view
        if table.game.kind.has_looks:  # then a turn is shown, and can be called, only in its look
            view = replace(view, open=(), callers=())
        to_play = table.veiled_seat if sight.veiled else None
        self.board = Board(view, sitters_at(table), to_play=to_play)
        lines = log.lines(sight.moment.recent, self.board.names, result=table.game.has_own_result)
        self.lines = list(lines)[-LOG_LINES:]
        overturned = {case.call for case in cases if case.ruling == Dispute.Ruling.OVERTURN}
        self.verdict = log.fresh_verdict(self.lines, overturned)
        self.call = next((event for event in view.events if isinstance(event, Called)), None)

    @cached_property
    def log(self) -> SafeString:
        return log.draw_lines(self.lines)


class BegunTable:
    """Both sides of the veil, and all else that a frame needs. It makes its queries when it is
    created."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.cases = log.public_cases(table)
        self.fresh_cases = log.fresh_cases(table, self.cases)
        sights = [Sight(table, None)]
        if sights[0].veiled:
            sights.append(Sight(table, table.veiled_seat))
        self._sides = {sight.veiled: Side(table, sight, self.cases) for sight in sights}
        self.moments = self._moments_to_play_back()
        self.answers = {seat.number: answers.answer_for(table, seat) for seat in table.seats}
        self.usual_look = looks.usual_length(table) if table.look else 0
        self.clock = draw_clock(table)
        self.lift_at = deadlines.lift_allowed_at(table)

    def side_of(self, seat: Seat | None) -> Side:
        return self._sides[is_veiled_from(self.table, seat.number if seat else None)]

    def _moments_to_play_back(self) -> list[history.Moment]:
        """The moments of a turn that has just been called, or is being looked at."""
        starts = [side.call.judged[0].number + 1 for side in self._sides.values() if side.call]
        if self.table.look:
            starts.append(self.table.version_before_veil)
        return history.moments(self.table.game, since=min(starts)) if starts else []
