"""A learner's way through one lesson."""

from dataclasses import dataclass, replace
from typing import Self

from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import rules
from games.models import Actor
from games.play import bots
from games.play.history import Step
from games.rules import Action, Call, Lift, Place, Position, Spot
from games.rules.actions import read_spot
from games.rules.referee import Mistake, Placement, findings, judge
from games.table import log
from games.table.parts import Frame
from games.words import Refused, refusing

from .exercise import LEARNER, NAMES, Exercise, Fields, board_of
from .lessons import LESSONS, Lesson
from .reasons import Mark, marks_of, rule_broken, why_wrong


@dataclass(frozen=True)
class Attempt(Exercise):
    """A lesson, and how far the learner has got with it."""

    name = "lesson"
    is_in_address = True

    lesson: Lesson
    step: int = 0  # the number of tasks done
    wrong: Action | None = None  # the last answer to this one

    def resumed(self, sent: Fields) -> Self:
        step = sent.get("step", "")
        if step not in map(str, range(len(self.lesson.tasks) + 1)):
            raise Refused(_("This lesson has no such step, so it starts again."))
        return replace(self, step=int(step), wrong=None)

    def after(self, sent: Fields) -> Self:
        return self.answered(_read_action(sent))

    def answered(self, action: Action) -> Self:
        if self.is_done:
            raise Refused(_("This lesson is done."))
        with refusing():  # an unlawful action does not count as a wrong answer
            rules.apply(self.position, action)
        if action == self.right:
            return replace(self, step=self.step + 1, wrong=None)
        return replace(self, wrong=action)

    @cached_property
    def position(self) -> Position:
        position = self.lesson.start
        for _step in range(self.step):
            position = rules.apply(position, _wanted(position))
        return position

    @property
    def right(self) -> Action:
        """The answer to this task."""
        return _wanted(self.position)

    @property
    def is_done(self) -> bool:
        return self.step == len(self.lesson.tasks)

    @property
    def called_falsely(self) -> bool:
        return isinstance(self.wrong, Call)

    @property
    def awaits_answer(self) -> bool:
        return not self.is_done and not self.called_falsely

    @property
    def is_right(self) -> bool | None:
        if self.wrong:
            return False
        return True if self.is_done else None

    @property
    def title(self) -> str:
        return str(self.lesson.title)

    @property
    def address(self) -> str:
        return reverse("lesson", args=[self.lesson.slug])

    @property
    def progress(self) -> tuple[int, int]:
        """The lesson's number, and how many there are."""
        return LESSONS.index(self.lesson) + 1, len(LESSONS)

    @property
    def next_lesson(self) -> Lesson | None:
        return next(iter(LESSONS[LESSONS.index(self.lesson) + 1 :]), None)

    @property
    def shown(self) -> Position:
        """The position on the felt. A false call is played out, to show its cost, but other wrong
        answers move no card."""
        return rules.apply(self.position, Call(LEARNER)) if self.called_falsely else self.position

    @property
    def frame(self) -> Frame:
        board = board_of(self.shown)
        return Frame(
            felt=board.felt(LEARNER, acting=self.awaits_answer),
            prompt=self.prompt,
            may_call=self.awaits_answer and LEARNER in board.view.callers,
        )

    @property
    def hint(self) -> Spot | None:
        return self.right.on if self.wrong and isinstance(self.right, Place) else None

    @property
    def marks(self) -> list[Mark]:
        """The turn that there was to judge, marked once the learner has judged it."""
        return [] if self.awaits_answer else marks_of(self.lesson.start.open)

    @property
    def log(self) -> SafeString:
        """What has just happened, for a screen reader."""
        shown = self.shown
        step = Step(shown.version, Actor.PLAYER, timezone.now(), shown.events)
        return log.draw_lines(list(log.lines([step], NAMES)))

    @property
    def prompt(self) -> str:
        if self.wrong:
            return self._correction(self.wrong)
        return str(self.lesson.moral if self.is_done else self.lesson.tasks[self.step])

    def _correction(self, wrong: Action) -> str:
        placed = self.position.open
        if isinstance(wrong, Call):
            return _(
                "A false call: %(name)s made no mistake, so you take a card from each player."
            ) % {"name": NAMES[placed[0].seat]}
        if isinstance(wrong, Place):
            placement = rules.apply(self.position, wrong).events[0]
            assert isinstance(placement, Placement)
            finding = judge(placement)
            assert finding  # each task has one right place
            again = _("Try again.")
            if finding.mistake == Mistake.WRONG_SIDE:  # its explanation already gives the rule
                return f"{why_wrong(finding)} {again}"
            return f"{why_wrong(finding)} {rule_broken(finding)} {again}"
        advice = _("Lifting would let that stand. Call it!")
        return f"{why_wrong(findings(placed)[0])} {advice}"


def _wanted(position: Position) -> Action:
    view = rules.view_of(position)
    if LEARNER in view.callers and findings(view.open):
        return Call(LEARNER)
    return bots.right_move(view)


def _read_action(sent: Fields) -> Action:
    if "on" in sent:
        with refusing():
            return Place(LEARNER, read_spot(sent["on"]))
    if sent.get("do") == "lift":
        return Lift(LEARNER)
    if sent.get("do") == "call":
        return Call(LEARNER)
    raise Refused(_("That was not a lift, a placement or a call."))
