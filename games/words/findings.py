"""What was wrong with a placement."""

from django.utils.translation import gettext_lazy as _

from games.rules import OWN, Spot
from games.rules.referee import Finding, Mistake, Placement

from .cards import as_subject
from .names import Names
from .placements import On, describe

BROKEN_RULES = {
    Mistake.MISFIT: _("A card must fit where it is placed."),
    Mistake.NEGLECTED_TABLE: _("The table comes first."),
    Mistake.NEGLECTED_SIDE: _("A card that fits another player's second pack must go there."),
    Mistake.WRONG_SIDE: _("Of the second packs that a card fits, the first to the left takes it."),
}

# By where the card belonged.
NEGLECTED = {
    On.NEW: _("%(card)s belonged on a new table pile."),
    On.TABLE: _("%(card)s belonged on the table's %(under)s."),
    On.SIDE: _("%(card)s belonged on %(owner)s's %(under)s."),
    On.YOUR_SIDE: _("%(card)s belonged on your %(under)s."),
}
WRONG_SIDES = {
    On.SIDE: _("%(card)s belonged on %(owner)s's %(under)s, the first to the left that it fits."),
    On.YOUR_SIDE: _("%(card)s belonged on your %(under)s, the first to the left that it fits."),
}

# By where the card went, and then where it belonged or goes back to.
MISFITS = {
    # Translators: %(tried)s is the card that it was wrongly placed on, in the form of %(under)s.
    (On.NEW, On.TABLE): _(
        "%(card)s could not start a table pile: it belonged on the table's %(under)s."
    ),
    (On.NEW, On.SIDE): _(
        "%(card)s could not start a table pile: it belonged on %(owner)s's %(under)s."
    ),
    (On.NEW, On.YOUR_SIDE): _(
        "%(card)s could not start a table pile: it belonged on your %(under)s."
    ),
    (On.NEW, On.OWN): _(
        "%(card)s could not start a table pile: it belonged on %(owner)s's own second pack."
    ),
    (On.NEW, On.YOUR_OWN): _(
        "%(card)s could not start a table pile: it belonged on your own second pack."
    ),
    (On.TABLE, On.NEW): _(
        "%(card)s did not fit on the table's %(tried)s: it belonged on a new table pile."
    ),
    (On.TABLE, On.TABLE): _(
        "%(card)s did not fit on the table's %(tried)s: it belonged on the table's %(under)s."
    ),
    (On.TABLE, On.SIDE): _(
        "%(card)s did not fit on the table's %(tried)s: it belonged on %(owner)s's %(under)s."
    ),
    (On.TABLE, On.YOUR_SIDE): _(
        "%(card)s did not fit on the table's %(tried)s: it belonged on your %(under)s."
    ),
    (On.TABLE, On.OWN): _(
        "%(card)s did not fit on the table's %(tried)s: it belonged on %(owner)s's own second pack."
    ),
    (On.TABLE, On.YOUR_OWN): _(
        "%(card)s did not fit on the table's %(tried)s: it belonged on your own second pack."
    ),
    (On.SIDE, On.NEW): _(
        "%(card)s did not fit on %(other)s's %(tried)s: it belonged on a new table pile."
    ),
    (On.SIDE, On.TABLE): _(
        "%(card)s did not fit on %(other)s's %(tried)s: it belonged on the table's %(under)s."
    ),
    (On.SIDE, On.SIDE): _(
        "%(card)s did not fit on %(other)s's %(tried)s: it belonged on %(owner)s's %(under)s."
    ),
    (On.SIDE, On.YOUR_SIDE): _(
        "%(card)s did not fit on %(other)s's %(tried)s: it belonged on your %(under)s."
    ),
    (On.SIDE, On.OWN): _(
        "%(card)s did not fit on %(other)s's %(tried)s: it belonged on %(owner)s's own second pack."
    ),
    (On.SIDE, On.YOUR_OWN): _(
        "%(card)s did not fit on %(other)s's %(tried)s: it belonged on your own second pack."
    ),
    (On.YOUR_SIDE, On.NEW): _(
        "%(card)s did not fit on your %(tried)s: it belonged on a new table pile."
    ),
    (On.YOUR_SIDE, On.TABLE): _(
        "%(card)s did not fit on your %(tried)s: it belonged on the table's %(under)s."
    ),
    (On.YOUR_SIDE, On.SIDE): _(
        "%(card)s did not fit on your %(tried)s: it belonged on %(owner)s's %(under)s."
    ),
    (On.YOUR_SIDE, On.OWN): _(
        "%(card)s did not fit on your %(tried)s: it belonged on %(owner)s's own second pack."
    ),
}
WOUND_BACK = {
    (On.NEW, On.OWN): _(
        "%(card)s could not start a table pile, so it goes back on %(owner)s's second pack."
    ),
    (On.NEW, On.YOUR_OWN): _(
        "%(card)s could not start a table pile, so it goes back on your second pack."
    ),
    (On.TABLE, On.OWN): _(
        "%(card)s did not fit on the table's %(tried)s, so it goes back on %(owner)s's second pack."
    ),
    (On.TABLE, On.YOUR_OWN): _(
        "%(card)s did not fit on the table's %(tried)s, so it goes back on your second pack."
    ),
    (On.SIDE, On.OWN): _(
        "%(card)s did not fit on %(other)s's %(tried)s, so it goes back on %(owner)s's second pack."
    ),
    (On.SIDE, On.YOUR_OWN): _(
        "%(card)s did not fit on %(other)s's %(tried)s, so it goes back on your second pack."
    ),
    (On.YOUR_SIDE, On.OWN): _(
        "%(card)s did not fit on your %(tried)s, so it goes back on %(owner)s's second pack."
    ),
}


def broken_rule(mistake: Mistake) -> str:
    return str(BROKEN_RULES[mistake])


def explain(finding: Finding, names: Names, viewer: int | None = None) -> str:
    placed = finding.placement
    if finding.mistake == Mistake.MISFIT:
        spots, blanks = _describe_misfit(placed, finding.belonged, names, viewer)
        return MISFITS[spots] % blanks
    belonged, blanks = describe(placed, finding.belonged, names, viewer)
    sentences = WRONG_SIDES if finding.mistake == Mistake.WRONG_SIDE else NEGLECTED
    return sentences[belonged] % {"card": as_subject(placed.card), **blanks}


def wound_back(misfit: Placement, names: Names, viewer: int | None) -> str:
    spots, blanks = _describe_misfit(misfit, OWN, names, viewer)
    return WOUND_BACK[spots] % blanks


def _describe_misfit(
    misfit: Placement, instead: Spot, names: Names, viewer: int | None
) -> tuple[tuple[On, On], dict[str, str]]:
    went, wrong = describe(misfit, misfit.on, names, viewer)
    goes, right = describe(misfit, instead, names, viewer)
    return (went, goes), {
        "card": as_subject(misfit.card),
        "other": wrong.get("owner", ""),
        "tried": wrong.get("under", ""),
        **right,
    }
