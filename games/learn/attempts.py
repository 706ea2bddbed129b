"""A learner's way through one lesson."""

from dataclasses import dataclass, replace

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games import rules
from games.play import bots
from games.rules import Action, Call, Place, Position, Spot, View
from games.rules.referee import Mistake, Placement, findings, judge
from games.words import Refused, refusing

from .lessons import Lesson
from .reasons import rule_broken, why_wrong
from .seats import LEARNER, NAMES


def right_answer(view: View) -> Action:
    if LEARNER in view.callers and findings(view.open):
        return Call(LEARNER)
    return bots.right_move(view)


@dataclass(frozen=True)
class Attempt:
    lesson: Lesson
    step: int = 0  # the number of tasks done
    wrong: Action | None = None  # the last answer to this one

    @property
    def is_done(self) -> bool:
        return self.step == len(self.lesson.tasks)

    @property
    def called_falsely(self) -> bool:
        return isinstance(self.wrong, Call)

    @cached_property
    def position(self) -> Position:
        position = self.lesson.start
        for step in range(self.step):
            position = rules.apply(position, self._wanted(step, position))
        return position

    @property
    def right(self) -> Action:
        return self._wanted(self.step, self.position)

    def _wanted(self, step: int, position: Position) -> Action:
        if self.lesson.bluff and step == 0:
            return Place(LEARNER, self.lesson.bluff)
        return right_answer(rules.view_of(position))

    @property
    def shown(self) -> Position:
        """A false call is played out, to show its cost. Other wrong answers move no card."""
        return rules.apply(self.position, Call(LEARNER)) if self.called_falsely else self.position

    @property
    def hint(self) -> Spot | None:
        return self.right.on if self.wrong and isinstance(self.right, Place) else None

    @property
    def words(self) -> str:
        if self.wrong:
            return self._correction(self.wrong)
        return str(self.lesson.moral if self.is_done else self.lesson.tasks[self.step])

    def answered(self, action: Action) -> "Attempt":
        if self.is_done:
            raise Refused(_("This lesson is done."))
        with refusing():  # an unlawful action does not count as a wrong answer
            rules.apply(self.position, action)
        if action == self.right:
            return Attempt(self.lesson, self.step + 1)
        return replace(self, wrong=action)

    def _correction(self, wrong: Action) -> str:
        placed = self.position.open
        if isinstance(wrong, Call):
            return _(
                "A false call: %(name)s made no mistake, so you take a card from each player."
            ) % {"name": NAMES[placed[0].seat]}
        if self.lesson.bluff and self.step == 0:
            return _("This time, bluff: put it on the pack of the player who is nearly out.")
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


def resume(lesson: Lesson, step: str) -> Attempt:
    steps = [str(number) for number in range(len(lesson.tasks) + 1)]
    if step not in steps:
        raise Refused(_("This lesson has no such step, so it starts again."))
    return Attempt(lesson, int(step))
