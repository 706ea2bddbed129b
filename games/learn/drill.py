"""“Zouave or not?”: one made-up turn after another, and a streak."""

from dataclasses import dataclass, replace

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games import rules
from games.rules import Action, Call, Lift, Position
from games.rules.referee import Finding, findings
from games.words import Refused

from . import signing
from .puzzles import make_turn
from .reasons import rule_broken
from .seats import LEARNER, NAMES

MORE_CARDS_AT = 3  # in a row
MORE_SEATS_AT = 6


@dataclass(frozen=True)
class Round:
    seed: str
    streak: int = 0  # before this round
    best: int = 0
    called: bool | None = None  # None until it is answered

    @cached_property
    def turn(self) -> Position:
        cards = 3 if self.streak >= MORE_CARDS_AT else 2
        seats = 4 if self.streak >= MORE_SEATS_AT else 3
        return make_turn(signing.dice(self.seed), seats=seats, cards=cards)

    @property
    def shown(self) -> Position:
        return rules.apply(self.turn, Call(LEARNER)) if self.called else self.turn

    @property
    def finding(self) -> Finding | None:
        return next(iter(findings(self.turn.open)), None)

    @property
    def is_answered(self) -> bool:
        return self.called is not None

    @property
    def is_won(self) -> bool:
        return self.called == (self.finding is not None)

    @property
    def streak_now(self) -> int:
        if not self.is_answered:
            return self.streak
        return self.streak + 1 if self.is_won else 0

    @property
    def best_now(self) -> int:
        return max(self.best, self.streak_now)

    @property
    def words(self) -> str:
        player = {"name": NAMES[self.turn.open[0].seat]}
        if not self.is_answered:
            return _("Check %(name)s's turn, card by card. Call it, or let it stand.") % player
        if self.finding:
            outcome = _("Well called!") if self.called else _("%(name)s got one past you.") % player
            return f"{outcome} {rule_broken(self.finding)}"
        outcome = _("A false call.") if self.called else _("Well judged!")
        faultless = _("%(name)s made no mistake.") % player
        return f"{outcome} {faultless}"

    def with_best_of(self, other: "Round") -> "Round":
        """Keep the best streak, even when this round comes from an older tab."""
        return replace(self, best=max(self.best, other.best_now))

    def answered(self, action: Action) -> "Round":
        if self.is_answered:
            raise Refused(_("That turn is already judged."))
        if not isinstance(action, Call | Lift):
            raise Refused(_("Call this turn, or let it stand."))
        return replace(self, called=isinstance(action, Call))

    def following(self, seed: str) -> "Round":
        if not self.is_answered:
            raise Refused(_("Judge this turn first."))
        return Round(seed, self.streak_now, self.best_now)

    def signed(self) -> str:
        return signing.sign("drill", [self.seed, self.streak, self.best, self.called])


def resume(signed: str) -> Round:
    return Round(*signing.unsign("drill", signed))
