"""“Zouave or not?”: one look after another at made-up turns, ever faster, until three are wrong."""

from dataclasses import astuple, dataclass, replace
from enum import StrEnum

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games import rules
from games.rules import Call, Position
from games.rules.referee import Finding, Mistake, findings
from games.words import Refused

from . import signing
from .puzzles import make_turn
from .seats import LEARNER

MAX_WRONG = 3
MORE_CARDS_AT = 3  # right answers
MORE_SEATS_AT = 6
QUICKENING = 0.93  # of a real look's time, for each right answer
QUICKEST = 0.35  # which is about as long as a card takes to fly


class Stage(StrEnum):
    DUE = "due"
    LOOKING = "looking"
    CALLED = "called"
    STOOD = "stood"


@dataclass(frozen=True)
class Round:
    seed: str
    stage: str = Stage.DUE
    right: int = 0  # answers before this round
    wrong: int = 0
    best_timed: int = 0  # before this run of rounds
    best_untimed: int = 0
    mistake: str = ""  # the only kind to be made, if any
    is_timed: bool = True
    user_id: int | None = None  # whose best that is

    @cached_property
    def positions(self) -> list[Position]:
        """From before the turn's lift to its end, and then the call if there was one."""
        cards = 3 if self.right >= MORE_CARDS_AT else 2
        seats = 4 if self.right >= MORE_SEATS_AT else 3
        mistake = Mistake(self.mistake) if self.mistake else None
        turn = make_turn(signing.dice(self.seed), seats=seats, cards=cards, mistake=mistake)
        return [*turn, rules.apply(turn[-1], Call(LEARNER))] if self.stage == Stage.CALLED else turn

    @property
    def turn(self) -> Position:
        """Finished, and open to a call."""
        return self.positions[-2 if self.stage == Stage.CALLED else -1]

    @property
    def finding(self) -> Finding | None:
        return next(iter(findings(self.turn.open)), None)

    @property
    def pace(self) -> float:
        """How long its look lasts, as a share of a real one."""
        return max(QUICKENING**self.right, QUICKEST)

    @property
    def is_answered(self) -> bool:
        return self.stage in (Stage.CALLED, Stage.STOOD)

    @property
    def is_won(self) -> bool:
        return self.is_answered and (self.stage == Stage.CALLED) == (self.finding is not None)

    @property
    def right_now(self) -> int:
        return self.right + self.is_won

    @property
    def wrong_now(self) -> int:
        return self.wrong + (self.is_answered and not self.is_won)

    @property
    def best(self) -> int:
        """Lists are easier than looks, so each has its own."""
        return self.best_timed if self.is_timed else self.best_untimed

    @property
    def best_now(self) -> int:
        return max(self.best, self.right_now)

    @property
    def bests(self) -> tuple[int, int]:
        """Timed and untimed, with this run so far."""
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
        has_begun = self.right or self.wrong
        return replace(
            self, stage=Stage.LOOKING, is_timed=is_timed and (self.is_timed or not has_begun)
        )

    def answered(self, *, calls: bool) -> "Round":
        if self.is_answered:
            raise Refused(_("That turn is already judged."))
        if self.stage == Stage.DUE:
            raise Refused(_("Watch the turn first."))
        return replace(self, stage=Stage.CALLED if calls else Stage.STOOD)

    def following(self, seed: str) -> "Round":
        """The next look begins at once. After the last, a new run waits for a tap on Watch."""
        if not self.is_answered:
            raise Refused(_("Judge this turn first."))
        if self.is_last:
            return self.afresh(seed)
        return replace(
            self, seed=seed, stage=Stage.LOOKING, right=self.right_now, wrong=self.wrong_now
        )

    def afresh(self, seed: str) -> "Round":
        fresh = Round(seed, mistake=self.mistake, is_timed=self.is_timed, user_id=self.user_id)
        return fresh.knowing_of(*self.bests)

    def knowing_of(self, timed: int, untimed: int) -> "Round":
        """Better scores that were made elsewhere, as in another tab."""
        own_timed, own_untimed = self.bests
        return replace(
            self,
            best_timed=timed if timed > own_timed else self.best_timed,
            best_untimed=untimed if untimed > own_untimed else self.best_untimed,
        )

    def signed(self) -> str:
        return signing.sign("round", list(astuple(self)))


def resume(signed: str) -> Round:
    return Round(*signing.unsign("round", signed))
