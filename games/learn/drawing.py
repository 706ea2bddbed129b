"""The frame of a lesson, and what all a learner's frames share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import rules, words
from games.models import Actor
from games.play import looks
from games.play.history import Step
from games.rules import Position
from games.rules.events import Called
from games.rules.referee import judge
from games.table import log
from games.table.engine import NOTHING, draw_chip, url
from games.table.felt import Board
from games.table.parts import Frame, Link, ShownLook, TimedLook
from games.table.placements import draw_placements
from games.table.playback import Playback

from .attempts import Attempt
from .lessons import LESSONS, following
from .reasons import reason
from .seats import LEARNER, NAMES, SITTERS


@dataclass(frozen=True)
class Marked:
    """A placement with its verdict, for a learner who has answered."""

    heading: SafeString  # the card, and where it went
    wrong: bool
    reason: str


@dataclass(frozen=True)
class Progress:
    label: str
    pips: list[str]  # a class for each lesson: "done", "here" or none


@dataclass(frozen=True, kw_only=True)
class LearnerFrame(Frame):
    title: str


@dataclass(frozen=True, kw_only=True)
class LessonFrame(LearnerFrame):
    attempt: Attempt
    progress: Progress
    marks: list[Marked]
    lines: list[log.Line]
    onward: Link | None

    @property
    def answer(self) -> str:
        if self.attempt.wrong:
            return "wrong"
        return "right" if self.attempt.is_done else ""


def lesson_frame(attempt: Attempt) -> LessonFrame:
    board = board_of(attempt.shown)
    acting = not attempt.is_done and not attempt.called_falsely
    return LessonFrame(
        title=str(attempt.lesson.title),
        felt=board.felt(LEARNER, acting=acting),
        prompt=attempt.words,
        open_turn=board.open_turn,
        may_call=acting and LEARNER in board.view.callers,
        attempt=attempt,
        progress=_progress(attempt),
        marks=[] if acting else marks_of(attempt.lesson.start),
        lines=_lines([attempt.shown]),
        onward=_onward(attempt),
    )


def look_at(
    turn: Sequence[Position], caption: str, factor: float | None, *, lead_in: float = 0
) -> ShownLook:
    """At a turn, given from before its lift to its end. With no factor it is an untimed list."""
    first, played, timed = turn[0], turn[-1], None
    if factor:
        seconds = factor * (looks.FOR_A_CARD * len(played.open) + looks.AFTER_THE_LAST_CARD)
        scenes = playback(turn).look(
            first.version, played.version, caption, factor=factor, lead_in=lead_in
        )
        timed = TimedLook(None, lead_in + seconds, scenes)
    names = NAMES[: len(first.seats)]
    return ShownLook(first.version, draw_placements(played.open, names, LEARNER), timed)


def playback(positions: Sequence[Position]) -> Playback:
    """Of positions that follow one another."""
    first, seats = positions[0].version, len(positions[0].seats)
    return Playback(lambda at: rules.view_of(positions[at - first]), SITTERS[:seats], LEARNER)


def call_scenes(positions: Sequence[Position]) -> SafeString:
    last = positions[-1]
    if not any(isinstance(event, Called) for event in last.events):
        return NOTHING
    return playback(positions).between(last.version - 1, last.version)


def board_of(position: Position) -> Board:
    return Board(rules.view_of(position), SITTERS[: len(position.seats)])


def _lines(positions: Iterable[Position]) -> list[log.Line]:
    now = timezone.now()
    steps = (Step(p.version, Actor.PLAYER, now, p.events) for p in positions)
    return list(log.lines(steps, NAMES))


def marks_of(position: Position) -> list[Marked]:
    marks = []
    for placed in position.open:
        where = words.on_spot(placed, placed.on, NAMES, LEARNER)
        heading = format_html("{} {}", draw_chip(placed.card), where)
        marks.append(Marked(heading, judge(placed) is not None, reason(placed)))
    return marks


def _progress(attempt: Attempt) -> Progress:
    done, count = LESSONS.index(attempt.lesson), len(LESSONS)
    label = _("Lesson %(number)d of %(count)d") % {"number": done + 1, "count": count}
    this = "done" if attempt.is_done else "here"
    return Progress(label, [*["done"] * done, this, *[""] * (count - done - 1)])


def _onward(attempt: Attempt) -> Link | None:
    if attempt.called_falsely:
        return Link(_("Try again"), url("lesson", attempt.lesson.slug))
    if attempt.is_done and (later := following(attempt.lesson)):
        return Link(_("Next lesson"), url("lesson", later.slug))
    return None
