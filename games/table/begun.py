"""A game that has begun, as a `LiveFrame` for each of its viewers."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import words
from games.models import Actor, Dispute, Seat, Setback
from games.models.talk import Remark
from games.play import answers, deadlines, history, looks, results
from games.play.sight import Sight, is_veiled_from
from games.play.table import Look, Phase, Table
from games.rules.events import Called, Event
from games.rules.referee import Placement

from . import log, prompts
from .counts import count_for, draw_clock
from .engine import NOTHING, draw, url
from .felt import Board, sitters_at
from .log import fresh_cases, public_cases
from .parts import Frame, Link, ShownLook, TimedLook
from .placements import draw_placements
from .playback import Playback, ShownAnswer, show_answer

LOG_LINES = 8
SEEMS_ABSENT = timedelta(seconds=20)
CALLS_OFFERED = 3  # for dispute; the whole log offers the earlier ones


@dataclass(frozen=True, slots=True)
class News:
    """The sentences under the felt. Each may be empty."""

    warning: str  # what missing this turn would cost
    setback: str  # what running out of time has done
    is_costly: bool  # or it only let a look stand
    cases: list[Dispute]  # that have just been opened or closed
    verdict: str  # of the last call
    dispute: str  # the address, if the viewer can dispute that call
    answer: ShownAnswer | None  # to the last look


@dataclass(frozen=True, slots=True)
class StandIn:
    """The offer to seat one for the player whom a game with no clock is waiting for."""

    name: str
    missed_at: datetime
    allowed_at: datetime


@dataclass(frozen=True, kw_only=True)
class LiveFrame(Frame):
    veiled_from: int | None  # the version that the cards show, while a turn is veiled
    is_live: bool
    clock: SafeString
    news: News
    remarks: tuple[Remark, ...]  # that the viewer can make with one tap
    log: SafeString
    place: int | None  # the viewer's, once they are out
    is_in: bool  # the viewer has a seat, and is neither out nor gone
    look: ShownLook | None
    disputes: list[Link]  # for calls that Zouaved the viewer, the latest first
    warm_up: str  # its address, for a player whose first timed card is to come
    may_watch: bool  # a veiled turn
    beat: float  # seconds between one look and the next, or 0 if each takes a tap
    stand_in: StandIn | None
    may_hurry: bool  # the bots
    may_return: bool  # to a seat that a stand-in has
    onward: Literal["step", "aside", ""]  # how the way to their next game is offered

    @property
    def veiled(self) -> bool:
        return self.veiled_from is not None

    @property
    def shown(self) -> int:
        return super().shown if self.veiled_from is None else self.veiled_from

    @property
    def awaits_viewer(self) -> bool:
        return super().awaits_viewer or self.may_watch


class Shown:
    """The parts that all viewers on one side of the veil share."""

    def __init__(self, table: Table, sight: Sight, cases: list[Dispute]) -> None:
        self.sight, self.game, self.cases = sight, table.game, cases
        view = sight.view
        if self.game.kind.has_looks:  # then a turn is shown, and can be called, only in its look
            view = replace(view, open=(), callers=())
        to_play = table.veiled_seat if sight.veiled else None
        self.board = Board(view, sitters_at(table), to_play=to_play)
        lines = log.lines(sight.moment.recent, table.names, result=self.game.has_own_result)
        self.lines = list(lines)[-LOG_LINES:]
        overturned = {case.call for case in cases if case.ruling == Dispute.Ruling.OVERTURN}
        self.verdict = log.fresh_verdict(self.lines, overturned)
        self.call = next((event for event in view.events if isinstance(event, Called)), None)

    @cached_property
    def players_log(self) -> SafeString:
        return self._log(seated=True) if self.cases else self.watchers_log

    @cached_property
    def watchers_log(self) -> SafeString:
        return self._log(seated=False)

    def _log(self, *, seated: bool) -> SafeString:
        cases = (
            draw("parts/cases.jinja", cases=self.cases, seated=seated) if self.cases else NOTHING
        )
        return cases + log.draw_lines(self.lines)


class BegunTable:
    """What the viewers of a begun game share. It makes its queries when it is created."""

    def __init__(self, table: Table) -> None:
        self.table, self.game = table, table.game
        self.cases = public_cases(table)
        self.fresh_cases = fresh_cases(table, self.cases)
        sights = [Sight(table, None)]
        if sights[0].veiled:
            sights.append(Sight(table, table.veiled_seat))
        self.shown = {sight.veiled: Shown(table, sight, self.cases) for sight in sights}
        self.moments = self._moments_to_play_back()
        self.answers = {seat.number: answers.answer_for(table, seat) for seat in table.seats}
        self.usual_look = looks.usual_length(table) if table.look else 0
        self.clock = draw_clock(table)
        self.lift_at = deadlines.lift_allowed_at(table)

    def sight_of(self, seat: Seat | None) -> Sight:
        return self._shown_to(seat).sight

    def frame(self, seat: Seat | None) -> LiveFrame:
        table, game, shown = self.table, self.game, self._shown_to(seat)
        board, sight, viewer = shown.board, shown.sight, seat.number if seat else None
        playing = seat is not None and not seat.left
        acting = seat is not None and seat.is_manned and not sight.veiled
        is_awaited = table.is_playing and seat == table.awaited
        is_waiting = playing and table.is_playing and not is_awaited
        may_hurry = is_waiting and not table.has_several_people
        prompt, news = self._prompt(seat, board), self._news(seat, shown, is_awaited=is_awaited)
        look = table.look_of(seat)
        return LiveFrame(
            felt=board.felt(viewer, acting=acting),
            prompt=prompt,
            open_turn=board.open_turn,
            may_call=viewer in (table.view.callers if look else board.view.callers),
            asks_before_calling=not (look or game.is_live),
            allowance="" if viewer is None else prompts.allowance(board.view, viewer),
            count=count_for(table, seat),
            lift_at=self.lift_at,
            call_scenes=self._call_scenes(shown, viewer),
            veiled_from=sight.version if sight.veiled else None,
            is_live=game.is_live,
            clock=self.clock,
            news=news,
            remarks=self._remarks(
                seat, shown.verdict.event if shown.verdict and news.verdict else None
            ),
            log=shown.players_log if seat else shown.watchers_log,
            place=table.place_of(seat),
            is_in=playing and not table.place_of(seat),
            look=self._look(look, prompt) if look else None,
            disputes=self._disputes(viewer),
            warm_up=self._warm_up(seat) if seat and playing else "",
            may_watch=is_awaited and table.has_look_due,
            beat=looks.beat(table, seat) if seat and table.has_look_due else 0,
            stand_in=self._stand_in(seat) if seat else None,
            may_hurry=may_hurry,
            may_return=seat is not None and seat.stand_in and playing and table.is_playing,
            onward=self._onward(seat, shown) if seat and not may_hurry else "",
        )

    def _shown_to(self, seat: Seat | None) -> Shown:
        return self.shown[is_veiled_from(self.table, seat.number if seat else None)]

    def _stand_in(self, seat: Seat) -> StandIn | None:
        allowed_at = deadlines.may_replace_from(self.table, seat)
        if allowed_at is None:
            return None
        missed_at = self.game.moved_at + SEEMS_ABSENT
        return StandIn(self.table.awaited.name, missed_at, max(allowed_at, missed_at))

    def _prompt(self, seat: Seat | None, board: Board) -> str:
        table, viewer = self.table, seat.number if seat else None
        if not table.is_playing:
            return ""  # its `Ending` tells the result
        if place := table.place_of(seat):
            return " ".join([results.place_told(self.game, place), _("The others play on.")])
        if seat and not seat.left and table.has_played_last_card(seat):
            return prompts.last_card(self.game, len(table.gone_out) + 1)
        if seat and seat.stand_in and table.holds_cards(seat):
            return _("A stand-in is playing for you.")
        if table.has_look_due:
            looker, begun = table.number_of(table.awaited), table.phase is Phase.LOOKING
            return prompts.look_prompt(table.veiled_seat, looker, board.names, viewer, begun=begun)
        if seat is None or seat.left:
            return prompts.prompt(board.view, board.names, None)
        return prompts.prompt(board.view, board.names, viewer, deadlines.snap_seconds(table, seat))

    def _news(self, seat: Seat | None, shown: Shown, *, is_awaited: bool) -> News:
        board, viewer = shown.board, seat.number if seat else None
        setback = self._setback(seat) if seat and not seat.left else ""
        answer = self._answer(viewer)
        found = None if self.game.void else shown.verdict
        if found and answer and found.step.number < answer.number:  # the two would read as one
            found = None
        if found and not (found.is_call or self.table.is_playing):
            found = None  # a card that was put right is no news beside an ending
        verdict = words.tell(found.event, board.names, viewer) if found else ""
        warning = seat.warning if seat and is_awaited else ""
        dispute = self._dispute_of(found.event, viewer) if found else ""
        return News(
            warning=warning,
            setback=setback,
            is_costly=seat is not None and seat.setback != Setback.LOOK,
            cases=self.fresh_cases.get(viewer, []),
            verdict=verdict,
            dispute=dispute,
            answer=answer,
        )

    def _remarks(self, seat: Seat | None, verdict: Event | None) -> tuple[Remark, ...]:
        """What a player might say of the last call, or from the side once they are out."""
        table = self.table
        if seat is None or not table.has_several_people or table.look_of(seat):
            return ()
        if seat == table.to_play and table.view.held:
            return ()
        if isinstance(verdict, Called) and verdict.finding and seat.number == verdict.accused:
            return Remark.SACREBLEU, Remark.WELL_SPOTTED
        if isinstance(verdict, Called) and verdict.finding and seat.number == verdict.by:
            return Remark.EN_GARDE, Remark.SCOUNDREL
        if isinstance(verdict, Called):
            return (Remark.BRAVO if verdict.finding else Remark.EN_GARDE), Remark.SACREBLEU
        return (Remark.BRAVO, Remark.SACREBLEU) if seat in table.gone_out else ()

    def _answer(self, viewer: int | None) -> ShownAnswer | None:
        answer = self.answers.get(viewer)
        if answer is None:
            return None
        return show_answer(answer, Playback.at(self.table, answer.moments, viewer))

    def _setback(self, seat: Seat) -> str:
        is_past = seat.setback == Setback.STALL and not looks.was_given_back(self.table, seat)
        return seat.get_setback_display() if seat.setback and not is_past else ""

    def _warm_up(self, seat: Seat) -> str:
        """The warm-up's address for a first-timer, unless a count is running that it would cost."""
        game, table = self.game, self.table
        if seat.user is None or seat.user.is_warmed_up or not (game.snap and table.is_playing):
            return ""
        is_counting = deadlines.counting_down_to(table, seat) or (game.is_live and game.deadline)
        return "" if is_counting else f"{url('warm_up')}?for={game.pk}"

    def _onward(self, seat: Seat, shown: Shown) -> Literal["step", "aside", ""]:
        """How to offer the next game: as an aside if their turn has come straight back."""
        table, game = self.table, self.game
        if not game.kind.is_slow:
            return ""
        if not table.is_playing or seat != table.awaited:
            return "step"
        if shown.board.view.held or table.look:
            return ""
        by_people = (step for step in shown.sight.moment.recent if step.actor == Actor.PLAYER)
        placers = [e.seat for step in by_people for e in step.events if isinstance(e, Placement)]
        is_after_a_person = shown.sight.veiled and table.seats[table.veiled_seat].is_manned
        return "aside" if placers[-1:] == [seat.number] and not is_after_a_person else ""

    def _moments_to_play_back(self) -> list[history.Moment]:
        """The moments of a turn that has just been called, or is being looked at."""
        starts = [shown.call.judged[0].number + 1 for shown in self.shown.values() if shown.call]
        if self.table.look:
            starts.append(self.table.version_before_veil)
        return history.moments(self.game, since=min(starts)) if starts else []

    def _call_scenes(self, shown: Shown, viewer: int | None) -> SafeString:
        if shown.call is None:
            return NOTHING
        version = shown.sight.version
        return Playback.at(self.table, self.moments, viewer).between(version - 1, version)

    def _look(self, look: Look, caption: str) -> ShownLook:
        """The one place where a veiled turn is shown to anybody but its player."""
        table, view, timed = self.table, self.table.view, None
        looker = table.number_of(table.awaited)
        if look.ends_at:
            seconds = (look.ends_at - looks.NETWORK_MARGIN - look.began_at).total_seconds()
            scenes = Playback.at(table, self.moments, looker).look(
                table.version_before_veil, view.version, caption, factor=seconds / self.usual_look
            )
            timed = TimedLook(look.began_at, seconds, scenes)
        return ShownLook(
            version=view.version,
            placements=draw_placements(view.open, tuple(table.names), looker),
            timed=timed,
        )

    def _disputable(self, viewer: int | None) -> list[Called]:
        """The latest first."""
        calls = [call for call in self.table.position.calls if call.zouaved == viewer]
        if not calls or not self.table.seats[calls[0].zouaved].may_dispute:
            return []
        disputed = {case.call for case in self.cases}
        return [call for call in reversed(calls) if call.number not in disputed]

    def _dispute_of(self, event: Event, viewer: int | None) -> str:
        if isinstance(event, Called) and event in self._disputable(viewer):
            return url("dispute", self.game.pk, event.number)
        return ""

    def _disputes(self, viewer: int | None) -> list[Link]:
        calls = self._disputable(viewer)[:CALLS_OFFERED]
        links: list[Link] = []
        for call in calls:
            if links:
                # Translators: A link that follows "Dispute the call at move 12".
                label = _("or at move %(move)d")
            elif len(calls) > 1:
                label = _("Dispute the call at move %(move)d")
            else:
                label = _("Dispute the call")
            address = url("dispute", self.game.pk, call.number)
            links.append(Link(label % {"move": call.action + 1}, address))
        return links
