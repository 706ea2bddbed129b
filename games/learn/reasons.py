"""Why a placement is right or wrong, in words for a learner."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import words
from games.rules import Card
from games.rules.referee import Finding, Mistake, Placement, fits, judge, spots

from .exercise import LEARNER, NAMES


class Step(Enum):
    UP = auto()
    DOWN = auto()
    KING_TO_ACE = auto()
    ACE_TO_KING = auto()


WHAT_FITS = {
    "new": _("Only the table card's rank starts a pile."),
    "table": _("A table pile takes only one above."),
    "side": _("Another's pack takes only one above or below."),
}

# Why a card was right, by its step in rank from the card that it covered.
ONLY_FIT = {
    Step.UP: _("One above."),
    Step.DOWN: _("One below."),
    Step.KING_TO_ACE: _("One above, round the ring."),
    Step.ACE_TO_KING: _("One below, round the ring."),
}
TABLE_FIRST = {
    Step.UP: _("One above, and the table comes first."),
    Step.KING_TO_ACE: _("One above, round the ring, and the table comes first."),
}
FIRST_TO_THE_LEFT = {
    Step.UP: _("One above, and the first to the left."),
    Step.DOWN: _("One below, and the first to the left."),
    Step.KING_TO_ACE: _("One above, round the ring, and the first to the left."),
    Step.ACE_TO_KING: _("One below, round the ring, and the first to the left."),
}


@dataclass(frozen=True)
class Mark:
    """A placement, marked right or wrong for a learner who has judged its turn."""

    card: Card
    where: str
    is_wrong: bool
    reason: str


def marks_of(turn: Iterable[Placement]) -> list[Mark]:
    marks = []
    for placed in turn:
        where = words.on_spot(placed, placed.on, NAMES, LEARNER)
        marks.append(Mark(placed.card, where, judge(placed) is not None, reason(placed)))
    return marks


def reason(placement: Placement) -> str:
    finding = judge(placement)
    return why_wrong(finding) if finding else why_right(placement)


def why_wrong(finding: Finding) -> str:
    return words.explain(finding, NAMES, LEARNER)


def rule_broken(finding: Finding) -> str:
    if finding.mistake == Mistake.MISFIT:
        return str(WHAT_FITS[finding.placement.on.kind])
    return words.broken_rule(finding.mistake)


def why_right(placement: Placement) -> str:
    card, tops, spot = placement.card, placement.tops, placement.on
    if spot.kind == "own":
        return gettext("It fitted nowhere else.")
    under = tops.under(placement.seat, spot)
    if under is None:
        return gettext("It has the table card's rank.")
    round_the_ring = abs(card.rank - under.rank) > 1
    if tops.is_one_above(card, under):
        step = Step.KING_TO_ACE if round_the_ring else Step.UP
    else:
        step = Step.ACE_TO_KING if round_the_ring else Step.DOWN
    sides = [s for s in spots(tops, placement.seat) if s.kind == "side" and fits(tops, card, s)]
    if spot.kind == "table" and sides:
        return str(TABLE_FIRST[step])
    if len(sides) > 1:
        return str(FIRST_TO_THE_LEFT[step])
    return str(ONLY_FIT[step])
