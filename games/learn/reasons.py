"""Why a placement is right or wrong, in words for a learner."""

from games.rules.referee import Finding, Mistake, Placement, fits, judge, spots
from games.words import story

from .seats import TO_LEARNER

WHAT_FITS = {
    "new": "Only the table card's rank starts a pile.",
    "table": "A table pile takes only one above.",
    "side": "Another's pack takes only one above or below.",
}


def reason(placement: Placement) -> str:
    finding = judge(placement)
    return why_wrong(finding) if finding else why_right(placement)


def why_wrong(finding: Finding) -> str:
    return story.explain(finding, TO_LEARNER)


def rule_broken(finding: Finding) -> str:
    if finding.mistake == Mistake.MISFIT:
        return WHAT_FITS[finding.placement.on.kind]
    return story.BROKEN_RULES[finding.mistake]


def why_right(placement: Placement) -> str:
    card, tops, spot = placement.card, placement.tops, placement.on
    if spot.kind == "own":
        return "It fitted nowhere else."
    under = tops.under(placement.seat, spot)
    if under is None:
        return "It has the table card's rank."
    step = "One above" if tops.is_one_above(card, under) else "One below"
    if abs(card.rank - under.rank) > 1:
        step += ", round the ring"
    sides = [s for s in spots(tops, placement.seat) if s.kind == "side" and fits(tops, card, s)]
    if spot.kind == "table" and sides:
        return f"{step}, and the table comes first."
    if len(sides) > 1:
        return f"{step}, and the first to the left."
    return f"{step}."


def where(placement: Placement) -> str:
    return story.where(placement, placement.on, TO_LEARNER)
