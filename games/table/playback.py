"""Play that is over, as scenes for the page to show on the felt one after another."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from django.db.models import TextChoices
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games import words
from games.models import Actor
from games.play import looks
from games.play.answers import Answer, Outcome
from games.play.history import Moment
from games.play.sight import as_drawn
from games.play.table import Table
from games.rules import View, view_of
from games.rules.events import Called, Ended, Event, Left, Lifted, WentOut
from games.rules.referee import Finding, Placement

from . import log
from .engine import NOTHING, draw
from .felt import Board, Sitter, sitters_at
from .piles import Mark, Marks, pile_key

# In seconds.
FOR_A_CARD = 1.1
FOR_NEWS = 1.8
FOR_THE_MISTAKE = 3.6  # the shout covers the first second
FOR_THE_FORFEIT = 2.0
FOR_AN_ANSWER = 3.0
ANSWERS = {
    Outcome.CLEAN: _("No mistake in %(name)s's last turn."),
    Outcome.MISSED: _("Missed! %(name)s slipped."),
    Outcome.COULD_NOT_CALL: _("%(name)s slipped, but you had no call left."),
    Outcome.GOT_AWAY: _("Got away with it!"),
}
OF_THE_CLOCK = {
    Outcome.MISSED: _("Missed! The clock played for %(name)s."),
    Outcome.COULD_NOT_CALL: _("The clock played for %(name)s, but you had no call left."),
}


class Stamp(TextChoices):
    """What a scene stamps on the felt, beside the seat whose turn it shows."""

    MISSED = "missed", _("Missed")
    GOT_AWAY = "got-away", _("Got away with it")
    FALSE_CALL = "false-call", _("False call")


@dataclass(frozen=True)
class Scene:
    view: View  # whose events are the ones to animate
    caption: str
    seconds: float
    marks: Marks = ()
    shout: str = ""  # "call" or "out"
    stamp: Stamp | None = None
    in_fez: int | None = None
    duel: tuple[Sitter, ...] = ()  # who called, and whom, for a shared screen


class Playback:
    def __init__(
        self,
        view_at: Callable[[int], View],
        sitters: Sequence[Sitter],
        viewer: int | None,
        actors: Mapping[int, str] | None = None,
    ) -> None:
        self.actors = actors or {}  # who made the move that led to each version
        self.view_at, self.sitters, self.viewer = view_at, sitters, viewer
        self.names = [str(sitter) for sitter in sitters]

    @classmethod
    def at(cls, table: Table, moments: Sequence[Moment], viewer: int | None) -> "Playback":
        def view_at(version: int) -> View:
            assert version >= moments[0].version
            return as_drawn(table, view_of(moments[version - moments[0].version].position))

        actors = {step.number + 1: step.actor for moment in moments for step in moment.recent[-1:]}
        return cls(view_at, sitters_at(table), viewer, actors)

    def between(self, since: int, until: int) -> SafeString:
        """The actions from one version to another, each with its words."""
        versions = range(since + 1, until + 1)
        return self._draw([scene for at in versions for scene in self._scenes(self.view_at(at))])

    def look(
        self, since: int, until: int, caption: str, *, factor: float, lead_in: float = 0
    ) -> SafeString:
        """A turn at the pace that `looks` sets, under one caption that gives nothing away. The
        table can first be shown as it lies, for `lead_in` seconds."""
        scenes = []
        for view in map(self.view_at, range(since + 1, until + 1)):
            if looks.winds_back(view.events):
                scenes.append(replace(self._news(view), seconds=looks.FOR_WINDING_BACK))
            if card := self._card(view):
                seconds = looks.FOR_A_CARD if view.held else looks.AFTER_THE_LAST_CARD
                scenes.append(replace(card, caption=caption, seconds=seconds))
        still = [Scene(self.view_at(since), caption, lead_in)] if lead_in else []
        return self._draw([*still, *(replace(s, seconds=s.seconds * factor) for s in scenes)])

    def still(self, placed: Placement, finding: Finding | None) -> SafeString:
        """The felt just after a placement, lit as a call would light it."""
        then, marks = self._lit(placed, finding)
        felt = Board(then, self.sitters, marks).felt(self.viewer)
        return draw("table/felt.jinja", felt=felt, in_scene=True, stamp=None)

    def answer(self, finding: Finding, caption: str, *, stamp: Stamp | None) -> SafeString:
        """A mistake that was not called."""
        then, marks = self._lit(finding.placement, finding)
        return self._draw([Scene(then, caption, FOR_AN_ANSWER, marks, stamp=stamp)])

    def _lit(self, placed: Placement, finding: Finding | None) -> tuple[View, Marks]:
        then = replace(self.view_at(placed.number + 1), turn=placed.seat, held=None, events=())
        went = pile_key(placed, placed.on)
        if finding:
            return then, ((pile_key(placed, finding.belonged), Mark.BELONGED), (went, Mark.WRONG))
        return then, ((went, Mark.RIGHT),)

    def _scenes(self, view: View) -> Iterator[Scene]:
        if call := next((event for event in view.events if isinstance(event, Called)), None):
            yield from self._call(call, view)
        if _other_events(view):
            yield self._news(view)
        if card := self._card(view):
            yield card

    def _card(self, view: View) -> Scene | None:
        events = tuple(event for event in view.events if isinstance(event, Lifted | Placement))
        if not events:
            return None
        first = events[0]
        marks = ((pile_key(first, first.on), Mark.LANDED),) if isinstance(first, Placement) else ()
        shown = replace(view, turn=first.seat, events=events)
        caption = log.tell(first, self.names, self.viewer, self.actors.get(view.version, ""))
        return Scene(shown, caption, FOR_A_CARD, marks)

    def _news(self, view: View) -> Scene:
        events = _other_events(view)
        caption = " ".join(words.tell(event, self.names, self.viewer) for event in events)
        shout = "out" if any(isinstance(event, WentOut) for event in events) else ""
        lifting = any(isinstance(event, Lifted) for event in view.events)
        shown = replace(view, held=None if lifting else view.held, events=events)
        return Scene(shown, caption, FOR_NEWS, shout=shout)

    def _call(self, call: Called, after: View) -> Iterator[Scene]:
        placed = call.finding.placement if call.finding else call.judged[-1]
        then, marks = self._lit(placed, call.finding)
        told = (call, self.names, self.viewer)
        found = f"{words.called_out(*told)} {words.found_by(*told)}"
        stamp = None if call.finding else Stamp.FALSE_CALL
        duel = (self.sitters[call.by], self.sitters[call.accused]) if self.viewer is None else ()
        yield Scene(then, found, FOR_THE_MISTAKE, marks, shout="call", stamp=stamp, duel=duel)

        cost = words.cost_of(*told)
        caption = f"{words.zouaved(*told)} {cost}" if call.givers else cost
        shown = replace(after, turn=call.zouaved, held=None, events=(call,))
        yield Scene(shown, caption, FOR_THE_FORFEIT, in_fez=call.zouaved)

    def _draw(self, scenes: Sequence[Scene]) -> SafeString:
        drawn = []
        for scene in scenes:
            sitters = [
                replace(sitter, honours=("fez",)) if number == scene.in_fez else sitter
                for number, sitter in enumerate(self.sitters)
            ]
            felt = Board(scene.view, sitters, scene.marks).felt(self.viewer)
            drawn.append(draw("table/scene.jinja", felt=felt, scene=scene))
        return SafeString("".join(drawn))


def _other_events(view: View) -> tuple[Event, ...]:
    """Those that need a scene of news. Cards, calls and the ending are shown in other ways."""
    told_elsewhere = (Lifted, Placement, Called, Ended, *([Left] if view.order else []))
    return tuple(event for event in view.events if not isinstance(event, told_elsewhere))


STAMPS = {Outcome.MISSED: Stamp.MISSED, Outcome.GOT_AWAY: Stamp.GOT_AWAY}


@dataclass(frozen=True, slots=True)
class ShownAnswer:
    number: int  # of the turn's first placement
    outcome: Outcome
    text: str
    scene: SafeString  # a clean turn has none


def show_answer(answer: Answer, playback: Playback) -> ShownAnswer:
    """An answer for the viewer of `playback`, which need hold no more than its turn."""
    first, finding = answer.turn[0], answer.finding
    by_clock = finding and playback.actors.get(finding.placement.number + 1) == Actor.CLOCK
    news = OF_THE_CLOCK if by_clock else ANSWERS
    text = news[answer.outcome] % {"name": playback.names[first.seat]}
    if finding is None:
        return ShownAnswer(first.number, answer.outcome, text, NOTHING)
    text = f"{text} {words.explain(finding, playback.names, playback.viewer)}"
    scene = playback.answer(finding, text, stamp=STAMPS.get(answer.outcome))
    return ShownAnswer(first.number, answer.outcome, text, scene)
