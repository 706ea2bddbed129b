"""The frame of the drill."""

import zlib
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import words
from games.play.answers import Answer, Outcome
from games.rules.referee import Mistake
from games.table.engine import NOTHING
from games.table.parts import ShownLook
from games.table.playback import ShownAnswer, show_answer

from .drawing import LearnerFrame, Marked, board_of, call_scenes, look_at, marks_of, playback
from .drill import MAX_WRONG, Round, Stage
from .seats import LEARNER, NAMES

TO_SEE_THE_TABLE = 1.5  # seconds, since each turn is at a new one


@dataclass(frozen=True, kw_only=True)
class DrillFrame(LearnerFrame):
    round: Round
    look: ShownLook | None
    missed: ShownAnswer | None
    marks: list[Marked]  # once it is answered
    offers_a_list: bool

    @property
    def answer(self) -> str:
        if not self.round.is_answered:
            return ""
        return "right" if self.round.is_won else "wrong"

    @property
    def lives(self) -> list[bool]:
        return [number < MAX_WRONG - self.round.wrong_now for number in range(MAX_WRONG)]

    @property
    def score_told(self) -> str:
        blanks = {"right": self.round.right_now, "wrong": self.round.wrong_now, "most": MAX_WRONG}
        return _("%(right)d right, and %(wrong)d of %(most)d wrong.") % blanks

    @property
    def turn_told(self) -> str:
        return " ".join(words.tell(placement, NAMES, LEARNER) for placement in self.round.turn.open)


def drill_frame(round_: Round, factor: int | None) -> DrillFrame:
    """`factor` is the learner's extra time, or None if they are never timed."""
    positions, prompt = round_.positions, _prompt(round_)
    is_looking = round_.stage == Stage.LOOKING
    pace = factor * round_.pace if factor and round_.is_timed else None
    lead_in = TO_SEE_THE_TABLE * (factor or 0)
    return DrillFrame(
        title=_("Zouave or not?"),
        felt=board_of(positions[-1 if round_.is_answered else 0]).felt(LEARNER),
        prompt=prompt,
        may_call=is_looking,
        call_scenes=call_scenes(positions) if round_.stage == Stage.CALLED else NOTHING,
        round=round_,
        look=look_at(positions, prompt, pace, lead_in=lead_in) if is_looking else None,
        missed=_missed(round_),
        marks=marks_of(round_.turn) if round_.is_answered else [],
        offers_a_list=round_.stage == Stage.DUE and factor is not None,
    )


def _prompt(round_: Round) -> str:
    player = {"name": NAMES[round_.turn.open[0].seat]}
    if round_.stage == Stage.DUE:
        return _opening(round_)
    if round_.stage == Stage.LOOKING:
        return _("Watch %(name)s's turn. See a mistake? Call it!") % player
    if round_.is_last:
        return _ending(round_)
    if round_.finding:
        return _("Well called!") if round_.is_won else _("%(name)s got one past you.") % player
    outcome = _("Well judged!") if round_.is_won else _("A false call.")
    return " ".join([outcome, _("%(name)s made no mistake.") % player])


def _opening(round_: Round) -> str:
    if round_.right or round_.wrong:
        return _("Ready for the next turn?")
    if round_.mistake:
        rule = words.broken_rule(Mistake(round_.mistake))
        return _("Watch for one rule only: %(rule)s") % {"rule": rule}
    return _("Watch a turn, and call any mistake. How many can you judge before three are wrong?")


def _ending(round_: Round) -> str:
    count = round_.right_now
    if count > round_.best:
        sentence = ngettext(
            "Three wrong. You judged %(count)d rightly: your best yet!",
            "Three wrong. You judged %(count)d rightly: your best yet!",
            count,
        )
    else:
        sentence = ngettext(
            "Three wrong. You judged %(count)d rightly.",
            "Three wrong. You judged %(count)d rightly.",
            count,
        )
    return sentence % {"count": count}


def _missed(round_: Round) -> ShownAnswer | None:
    if round_.stage != Stage.STOOD or round_.finding is None:
        return None
    answer = Answer(Outcome.MISSED, round_.turn.open, round_.finding)
    # The page plays an answer once for each number, and every round's turn has the same one.
    number = zlib.crc32(round_.seed.encode())
    return replace(show_answer(answer, playback(round_.positions)), number=number)
