"""One viewer's part of a begun game: what they are told, and what they can press."""

from datetime import datetime, timedelta
from typing import Literal

from django.utils.safestring import SafeString

from games import words
from games.models import Actor, Seat, Setback
from games.models.talk import Remark
from games.play import deadlines, looks
from games.play.table import Look
from games.rules.events import Called, Event
from games.rules.referee import Placement

from . import prompts
from .begun import BegunTable
from .counts import count_for
from .engine import NOTHING, url
from .parts import Frame, ShownLook
from .placements import draw_placements
from .playback import Playback, show_answer

SEEMS_ABSENT = timedelta(seconds=20)


class LiveFrame(Frame):
    """What `table/live.jinja` draws for the player at `seat` or, with None, for a watcher."""

    def __init__(self, begun: BegunTable, seat: Seat | None) -> None:
        self.begun, self.seat, self.side = begun, seat, begun.side_of(seat)
        self.table = table = begun.table
        self.viewer = viewer = seat.number if seat else None
        board, look = self.side.board, table.look_of(seat)
        acting = seat is not None and seat.is_manned and not self.side.sight.veiled
        super().__init__(
            felt=board.felt(viewer, acting=acting),
            prompt=prompts.prompt(table, seat, board.view, board.names),
            may_call=viewer in (table.view.callers if look else board.view.callers),
            asks_before_calling=not (look or table.game.is_live),
            allowance="" if viewer is None else prompts.allowance(board.view, viewer),
            count=count_for(table, seat),
            lift_at=begun.lift_at,
            call_scenes=self._call_scenes(),
        )
        self.look = self._look(look) if look else None
        self.place = table.place_of(seat)  # once they are out

        has_stayed = seat is not None and not seat.left
        is_playing = has_stayed and table.is_playing
        self.is_in = has_stayed and not self.place
        self.is_awaited = table.is_playing and seat == table.awaited
        self.may_watch = self.is_awaited and table.has_look_due  # a veiled turn
        self.may_hurry = is_playing and not (self.is_awaited or table.has_several_people)
        self.may_return = is_playing and seat is not None and seat.stand_in
        self.may_seat_stand_in_from = deadlines.may_replace_from(table, seat) if seat else None
        self.onward = self._onward()

        answer = begun.answers.get(viewer)  # to their last look
        self.answer = answer and show_answer(answer, Playback.at(table, answer.moments, viewer))
        self.cases = begun.fresh_cases.get(viewer, [])  # that have just been opened or closed
        self.setback = self._setback()
        self._judged = judged = self._last_judged()
        self.verdict = words.tell(judged, board.names, viewer) if judged else ""
        self.remarks = self._remarks()
        self.disputable = self._disputable()

    @property
    def shown(self) -> int:
        return self.side.sight.version

    @property
    def awaits_viewer(self) -> bool:
        return super().awaits_viewer or self.may_watch

    @property
    def beat(self) -> float:
        """The seconds between one look and the next, or 0 if each takes a tap."""
        return looks.beat(self.table, self.table.awaited)

    @property
    def missed_at(self) -> datetime:
        """When the awaited player begins to seem absent."""
        return self.table.game.moved_at + SEEMS_ABSENT

    @property
    def call_to_dispute(self) -> Event | None:
        """The one that the verdict tells of, if the viewer can dispute it."""
        return self._judged if self._judged in self.disputable else None

    @property
    def warm_up(self) -> str:
        """The warm-up's address for a first-timer, unless a count is running that it would cost."""
        table, game, seat = self.table, self.table.game, self.seat
        if not (game.snap and table.is_playing and seat and seat.user):
            return ""
        is_counting = deadlines.counting_down_to(table, seat) or (game.is_live and game.deadline)
        if seat.left or seat.user.is_warmed_up or is_counting:
            return ""
        return f"{url('warm_up')}?for={game.pk}"

    def _last_judged(self) -> Event | None:
        """The call or the wind-back that is still news."""
        line = self.side.verdict
        if line is None or self.table.game.void:
            return None
        if self.answer and line.step.number < self.answer.number:  # the two would read as one
            return None
        # A card that was put right is no news beside an ending.
        return line.event if line.is_call or self.table.is_playing else None

    def _remarks(self) -> tuple[Remark, ...]:
        """What a player might say of the last call, or from the side once they are out."""
        table, call = self.table, self._judged
        if self.seat is None or self.look or not table.has_several_people:
            return ()
        if table.view.held and self.seat == table.to_play:
            return ()
        if not isinstance(call, Called):
            return (Remark.BRAVO, Remark.SACREBLEU) if self.place and table.is_playing else ()
        if call.finding and self.viewer == call.accused:
            return Remark.SACREBLEU, Remark.WELL_SPOTTED
        if call.finding and self.viewer == call.by:
            return Remark.EN_GARDE, Remark.SCOUNDREL
        return (Remark.BRAVO if call.finding else Remark.EN_GARDE), Remark.SACREBLEU

    def _setback(self) -> str:
        """What running out of time has done."""
        seat = self.seat
        if seat is None or seat.left or not seat.setback:
            return ""
        is_past = seat.setback == Setback.STALL and not looks.was_given_back(self.table, seat)
        return "" if is_past else seat.get_setback_display()

    def _onward(self) -> Literal["step", "aside", ""]:
        """How to offer the next game: as an aside if their turn has come straight back."""
        table, sight = self.table, self.side.sight
        if self.seat is None or self.may_hurry or not table.game.kind.is_slow:
            return ""
        if not self.is_awaited:
            return "step"
        if self.felt.view.held or table.look:
            return ""
        by_people = (step for step in sight.moment.recent if step.actor == Actor.PLAYER)
        placers = [e.seat for step in by_people for e in step.events if isinstance(e, Placement)]
        is_after_a_person = sight.veiled and table.seats[table.veiled_seat].is_manned
        return "aside" if placers[-1:] == [self.viewer] and not is_after_a_person else ""

    def _call_scenes(self) -> SafeString:
        if self.side.call is None:
            return NOTHING
        playback = Playback.at(self.table, self.begun.moments, self.viewer)
        return playback.between(self.shown - 1, self.shown)

    def _look(self, look: Look) -> ShownLook:
        """The one place where a veiled turn is shown to anybody but its player."""
        table, view = self.table, self.table.view
        placements = draw_placements(view.open, self.side.board.names, self.viewer)
        if look.ends_at is None:
            return ShownLook(view.version, placements)
        seconds = (look.ends_at - looks.NETWORK_MARGIN - look.began_at).total_seconds()
        factor = seconds / self.begun.usual_look
        playback = Playback.at(table, self.begun.moments, self.viewer)
        scenes = playback.look(table.version_before_veil, view.version, self.prompt, factor=factor)
        return ShownLook(view.version, placements, seconds, scenes, look.began_at)

    def _disputable(self) -> list[Called]:
        """The calls that caught the viewer, and have no case yet. The latest is first."""
        calls = [call for call in self.table.position.calls if call.zouaved == self.viewer]
        if not (calls and self.seat and self.seat.may_dispute):
            return []
        disputed = {case.call for case in self.begun.cases}
        return [call for call in reversed(calls) if call.number not in disputed]
