"""What `table/live.jinja` needs to draw a game that has begun, for each of its viewers."""

from dataclasses import replace
from datetime import datetime

from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from games.models import Circle, Dispute, Seat, Setback
from games.policy import deadlines, glance, looks
from games.rules.events import Called
from games.state import history
from games.state.phases import Look, Phase
from games.state.sight import Sight, is_veiled_from
from games.state.table import Table
from games.words import story

from . import log
from .board import Board
from .cases import public_cases
from .engine import Context, cached, draw
from .honours import honours
from .placements import draw_placements
from .playback import Playback
from .prompts import look_prompt, prompt
from .rematch import Rematch
from .review import Review
from .sitters import sitters_at

LOG_LINES = 8
CALLS_OFFERED = 3  # for dispute; the whole log offers the earlier ones


class Shown:
    """The parts that all viewers on one side of the veil share."""

    def __init__(self, table: Table, sight: Sight, cases: list[Dispute]) -> None:
        self.sight, self.game, self.cases = sight, table.game, cases
        view = sight.view
        # At a glance table a call belongs to a look.
        view = replace(view, callers=()) if self.game.kind.has_looks else view
        framed = table.veiled_seat if sight.veiled else None
        self.board = Board(view, sitters_at(table), framed=framed)
        lines = log.lines(sight.moment.recent, table.names, void=self.game.void)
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
        context = {"game": self.game, "lines": self.lines, "cases": self.cases, "seated": seated}
        return draw("table/log.jinja", context)


class BegunTable:
    def __init__(self, table: Table) -> None:
        self.table, self.game = table, table.game
        self.cases = public_cases(table)
        sights = [Sight(table, None)]
        if sights[0].veiled:
            sights.append(Sight(table, table.veiled_seat))
        self.shown = {sight.veiled: Shown(table, sight, self.cases) for sight in sights}
        self.moments = self._moments_to_play_back()
        self.usual_look = looks.usual_length(table) if table.look else 0
        self.shared = {
            "is_rated": table.is_for_rating,
            "has_bots": any(seat.is_bot for seat in table.seats),
            "lift_at": deadlines.lift_allowed_at(table),
            "rematch": Rematch.of(self.game),
            "honours": honours(Review(table)) if table.view.order else [],
            "is_a_circle": self.game.ended_at and Circle.objects.filter(origin=self.game).exists(),
            "seats": table.seats,
        }

    def sight_of(self, seat: Seat | None) -> Sight:
        return self._shown_to(seat).sight

    def context(self, seat: Seat | None) -> Context:
        table, shown = self.table, self._shown_to(seat)
        board, sight, viewer = shown.board, shown.sight, seat.number if seat else None
        playing = seat is not None and not seat.left
        names = story.as_heard_by(viewer, board.names)
        is_awaited = table.is_playing and seat == table.awaited
        snap = deadlines.snap_seconds(table, seat) if seat else 0
        context = {
            **self.shared,
            **board.context(viewer, acting=playing and not sight.veiled),
            "sight": sight,
            "sitters": board.sitters,
            "names": names,
            "prompt": prompt(
                board.view, board.names, viewer if playing or self.game.ended_at else None, snap
            ),
            "clock": self._clock(seat),
            "setback": self._setback(seat) if seat and playing else "",
            "log": shown.players_log if seat else shown.watchers_log,
            "verdict": shown.verdict and story.tell(shown.verdict.event, names),
            "call_scenes": shown.call
            and self._playback(viewer).between(sight.version - 1, sight.version),
            "me": None if viewer is None else board.view.seats[viewer],
            "is_awaited": is_awaited,
            "may_watch": is_awaited and table.has_look_due,
            "may_hurry": playing
            and table.is_playing
            and self._is_alone_with_bots()
            and not is_awaited,
            "turn_began": self._turn_began(sight),
            "to_dispute": self._to_dispute(viewer),
            "look": None,
        }
        if table.has_look_due:
            begun = table.phase is Phase.LOOKING
            looker = names[table.number_of(table.awaited)]
            caption = context["prompt"] = look_prompt(names[table.veiled_seat], looker, begun=begun)
            if look := table.look_of(seat):
                context |= {
                    "look": self._look(look, caption),
                    "may_call": viewer in table.view.callers,
                }
        return context

    def _shown_to(self, seat: Seat | None) -> Shown:
        return self.shown[is_veiled_from(self.table, seat.number if seat else None)]

    def _moments_to_play_back(self) -> list[history.Moment]:
        """From the first card of a turn that has just been called, or is being looked at."""
        starts = [shown.call.judged[0].number + 1 for shown in self.shown.values() if shown.call]
        if self.table.look:
            starts.append(self.table.version_before_veil)
        return history.moments(self.game, since=min(starts)) if starts else []

    def _playback(self, viewer: int | None) -> Playback:
        return Playback.at(self.table, self.moments, viewer)

    def _look(self, under_way: Look, caption: str) -> Context:
        """The one place where a veiled turn is shown to anybody but its player."""
        table, game = self.table, self.game
        look: Context = {
            "list": draw_placements(table.view.open, tuple(table.names)),
            "seconds": None,
        }
        if under_way.ends_at:
            seconds = (
                under_way.ends_at - looks.NETWORK_MARGIN - under_way.began_at
            ).total_seconds()
            scenes = self._playback(game.awaited).look(
                table.version_before_veil, game.version, caption, factor=seconds / self.usual_look
            )
            look |= {"seconds": seconds, "scenes": scenes, "began_at": under_way.began_at}
        return look

    def _is_alone_with_bots(self) -> bool:
        return len(self.table.user_ids) == 1

    def _turn_began(self, sight: Sight) -> int | None:
        """The version before the open turn's first card was lifted."""
        placements = sight.moment.position.open
        return placements[0].number - 1 if placements else None

    def _to_dispute(self, viewer: int | None) -> list[Called]:
        if not self.game.takes_disputes:
            return []
        disputed = {case.call for case in self.cases}
        calls = self.table.position.calls
        mine = [call for call in calls if call.zouaved == viewer and call.number not in disputed]
        return mine[-CALLS_OFFERED:]

    def _setback(self, seat: Seat) -> str:
        is_past = seat.setback == Setback.STALL and not glance.was_given_back(self.table, seat)
        return "" if is_past else seat.get_setback_display()

    def _clock(self, seat: Seat | None) -> SafeString:
        """A card's count is shown to its holder alone."""
        table, game = self.table, self.game
        if not table.is_playing:
            return SafeString("")
        count_ends = game.card_deadline if seat == table.to_play else None
        snap = deadlines.snap_seconds(table, table.awaited)
        return _draw_clock(
            game.deadline, count_ends, snap, game.is_live, game.kind.has_looks, table.is_for_rating
        )


@cached(500)
def _draw_clock(
    deadline: datetime | None,
    card_deadline: datetime | None,
    snap: int,
    live: bool,
    glance: bool,
    rated: bool,
) -> SafeString:
    snap_ends = card_deadline and card_deadline - looks.NETWORK_MARGIN
    context = {"deadline": deadline, "snap_ends": snap_ends, "snap": snap, "is_live": live}
    return draw("table/clock.jinja", context | {"glance": glance, "rated": rated})
