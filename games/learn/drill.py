"""“Zouave or not?”: one look after another at made-up turns, ever faster, until three are wrong."""

import random
import zlib
from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from typing import Self

from django.core import signing
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import words
from games.chance import new_seed
from games.play.stale import MOVED_ON
from games.rules.referee import Mistake
from games.table.parts import Frame, ShownLook
from games.table.playback import ShownAnswer
from games.words import Refused
from zouave_site.accounts.models import User

from .exercise import LEARNER, NAMES, Exercise, Fields, Look, Stage, board_of
from .puzzles import make_turn
from .reasons import Mark, marks_of

MAX_WRONG = 3
MORE_CARDS_AT = 3  # right answers
MORE_SEATS_AT = 6
QUICKENING = 0.93  # of a real look's time, for each right answer
QUICKEST = 0.35  # which is about as long as a card takes to fly
TO_SEE_THE_TABLE = 1.5  # seconds, since each turn is at a new one
SALT = "learn.round"


@dataclass(frozen=True)
class Round:
    """One turn to judge, and the score so far. Cookies hold these fields, in this order."""

    seed: str
    stage: str = Stage.DUE
    right: int = 0  # answers before this round
    wrong: int = 0
    best_timed: int = 0  # before this run of rounds
    best_untimed: int = 0
    mistake: str = ""  # the only kind to be made, if any
    is_timed: bool = True
    user_id: int | None = None  # whose best that is

    @classmethod
    def read(cls, signed: str) -> Self:
        try:
            return cls(*signing.loads(signed, salt=SALT))
        except signing.BadSignature:
            raise Refused(_("That table could not be read, so here is a new one.")) from None

    def signed(self) -> str:
        """The round as a text that the learner can read, but cannot change."""
        return signing.dumps(astuple(self), salt=SALT, compress=True)

    @cached_property
    def look(self) -> Look:
        cards = 3 if self.right >= MORE_CARDS_AT else 2
        seats = 4 if self.right >= MORE_SEATS_AT else 3
        mistake = Mistake(self.mistake) if self.mistake else None
        # Keyed with the site's secret, so that the seed in a page tells nothing of its turn.
        dice = random.Random(salted_hmac("learn", repr((self.seed,)), algorithm="sha256").digest())
        return Look(make_turn(dice, seats=seats, cards=cards, mistake=mistake), self.stage)

    @property
    def pace(self) -> float:
        """How long its look lasts, as a share of a real one."""
        return max(QUICKENING**self.right, QUICKEST)

    @property
    def is_first(self) -> bool:
        return not self.right and not self.wrong

    @property
    def is_answered(self) -> bool:
        return self.stage in (Stage.CALLED, Stage.STOOD)

    @property
    def is_won(self) -> bool:
        return self.is_answered and (self.stage == Stage.CALLED) == bool(self.look.finding)

    @property
    def right_now(self) -> int:
        return self.right + self.is_won

    @property
    def wrong_now(self) -> int:
        return self.wrong + (self.is_answered and not self.is_won)

    @property
    def best(self) -> int:
        """The best score before this run. Lists are easier than looks, so each has its own."""
        return self.best_timed if self.is_timed else self.best_untimed

    @property
    def best_now(self) -> int:
        return max(self.best, self.right_now)

    @property
    def bests(self) -> tuple[int, int]:
        """The best scores, timed and untimed, with this run so far."""
        return (
            (self.best_now, self.best_untimed)
            if self.is_timed
            else (self.best_timed, self.best_now)
        )

    @property
    def is_last(self) -> bool:
        return self.wrong_now >= MAX_WRONG

    def watched(self, *, is_timed: bool) -> "Round":
        if self.is_answered:
            raise Refused(_("That turn is already judged."))
        return replace(
            self, stage=Stage.LOOKING, is_timed=is_timed and (self.is_timed or self.is_first)
        )

    def answered(self, *, calls: bool) -> "Round":
        if self.is_answered:
            raise Refused(_("That turn is already judged."))
        if self.stage == Stage.DUE:
            raise Refused(_("Watch the turn first."))
        return replace(self, stage=Stage.CALLED if calls else Stage.STOOD)

    def following(self, seed: str) -> "Round":
        """The next round, whose look begins at once. After the last, a new run waits for Watch."""
        if not self.is_answered:
            raise Refused(_("Judge this turn first."))
        if self.is_last:
            fresh = Round(seed, mistake=self.mistake, is_timed=self.is_timed, user_id=self.user_id)
            return fresh.knowing_of(*self.bests)
        return replace(
            self, seed=seed, stage=Stage.LOOKING, right=self.right_now, wrong=self.wrong_now
        )

    def knowing_of(self, timed: int, untimed: int) -> "Round":
        """The round with any better scores that were made elsewhere, as in another tab."""
        own_timed, own_untimed = self.bests
        return replace(
            self,
            best_timed=timed if timed > own_timed else self.best_timed,
            best_untimed=untimed if untimed > own_untimed else self.best_untimed,
        )

    def taken_up_by(self, user: User | None, others: Iterable["Round"]) -> "Round":
        """The round as this learner's, with their best scores from any drill or device."""
        round_ = self
        for other in others:
            round_ = round_.knowing_of(*other.bests)
        if user is None:
            return round_
        return replace(round_, user_id=user.pk).knowing_of(user.drill_best, user.drill_best_untimed)


@dataclass(frozen=True)
class Drill(Exercise):
    """A round, as one learner's browser plays it."""

    name = "drill"
    is_in_address = False  # or Back would give a second look

    round: Round
    is_kept: bool  # the round came from a cookie, so a page with another is an older tab
    time_factor: int | None  # the learner's extra time, or None if they are never timed
    has_script: bool  # without which no look can be timed

    def resumed(self, sent: Fields) -> Self:
        posted, kept = Round.read(sent.get("state", "")), self.round
        if posted.user_id not in (None, kept.user_id):
            raise Refused(_("That table could not be read, so here is a new one."))
        if self.is_kept and (posted.seed, posted.stage) != (kept.seed, kept.stage):
            raise Refused(MOVED_ON)
        return replace(self, round=replace(posted, user_id=kept.user_id).knowing_of(*kept.bests))

    def after(self, sent: Fields) -> Self:
        can_time = self.has_script and self.time_factor is not None
        match pressed := sent.get("do"):
            case "watch" | "list":
                round_ = self.round.watched(is_timed=can_time and pressed == "watch")
            case "call" | "stand":
                round_ = self.round.answered(calls=pressed == "call")
            case "go-on":
                round_ = self.round.following(new_seed())
                round_ = replace(round_, is_timed=round_.is_timed and can_time)
            case _:
                raise Refused(_("Call this turn, or let it stand."))
        return replace(self, round=round_)

    def interrupted(self) -> Self:
        """Put a new turn in place of a timed one that was under way, so none is shown twice."""
        if self.round.stage == Stage.LOOKING and self.round.is_timed:
            return replace(self, round=replace(self.round, seed=new_seed(), stage=Stage.DUE))
        return self

    @property
    def is_right(self) -> bool | None:
        round_ = self.round  # a run ends on its score, and not on its last answer
        return round_.is_won if round_.is_answered and not round_.is_last else None

    @property
    def title(self) -> str:
        return _("Zouave or not?")

    @property
    def address(self) -> str:
        mistake = self.round.mistake
        return reverse("learn_drill", query={"mistake": mistake} if mistake else None)

    @property
    def frame(self) -> Frame:
        look = self.round.look
        return Frame(
            felt=board_of(look.end if self.round.is_answered else look.positions[0]).felt(LEARNER),
            prompt=_prompt(self.round),
            may_call=self.round.stage == Stage.LOOKING,
            call_scenes=look.call_scenes,
        )

    @property
    def shown_look(self) -> ShownLook | None:
        round_, factor = self.round, self.time_factor
        pace = factor * round_.pace if factor and round_.is_timed else None
        return round_.look.shown(_prompt(round_), pace, lead_in=TO_SEE_THE_TABLE * (factor or 0))

    @property
    def missed(self) -> ShownAnswer | None:
        missed = self.round.look.missed
        # The page plays an answer once for each number, and every round's turn has the same one.
        return replace(missed, number=zlib.crc32(self.round.seed.encode())) if missed else None

    @property
    def marks(self) -> list[Mark]:
        return marks_of(self.round.look.placements) if self.round.is_answered else []

    @property
    def offers_a_list(self) -> bool:
        """Whether the learner may choose no timing, which is only before a run's first look."""
        return self.round.is_first and self.round.stage == Stage.DUE and bool(self.time_factor)

    @property
    def lives(self) -> list[bool]:
        return [number < MAX_WRONG - self.round.wrong_now for number in range(MAX_WRONG)]

    @property
    def score_told(self) -> str:
        blanks = {"right": self.round.right_now, "wrong": self.round.wrong_now, "most": MAX_WRONG}
        return _("%(right)d right, and %(wrong)d of %(most)d wrong.") % blanks

    @property
    def turn_told(self) -> str:
        return " ".join(words.tell(placed, NAMES, LEARNER) for placed in self.round.look.placements)


def _prompt(round_: Round) -> str:
    player = {"name": NAMES[round_.look.placements[0].seat]}
    if round_.stage == Stage.DUE:
        return _opening(round_)
    if round_.stage == Stage.LOOKING:
        return _("Watch %(name)s's turn. See a mistake? Call it!") % player
    if round_.is_last:
        return _ending(round_)
    if round_.look.finding:
        return _("Well called!") if round_.is_won else _("%(name)s got one past you.") % player
    outcome = _("Well judged!") if round_.is_won else _("A false call.")
    return " ".join([outcome, _("%(name)s made no mistake.") % player])


def _opening(round_: Round) -> str:
    if not round_.is_first:
        return _("Ready for the next turn?")
    if round_.mistake:
        rule = words.broken_rule(Mistake(round_.mistake))
        return _("Watch for one rule only: %(rule)s") % {"rule": rule}
    return _("Watch a turn, and call any mistake. You have three lives.")


def _ending(round_: Round) -> str:
    count = round_.right_now
    if count > round_.best:
        sentence = ngettext(
            "You judged %(count)d rightly: your best yet!",
            "You judged %(count)d rightly: your best yet!",
            count,
        )
    else:
        sentence = ngettext(
            "You judged %(count)d rightly.",
            "You judged %(count)d rightly.",
            count,
        )
    return sentence % {"count": count}
