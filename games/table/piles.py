"""Each pile as a template needs it: its name for scripts and for screen readers, and its button."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games import words
from games.rules import NEW_PILE, OWN, Card, Spot
from games.rules.referee import MAX_TABLE_PILES, Placement, Tops
from games.rules.view import SeatView

from .engine import the_card


class Mark(StrEnum):
    """How a scene lights a pile. Each is a class in the stylesheet."""

    LANDED = "landed"  # a card has just gone here
    WRONG = "wrong"
    RIGHT = "right"
    BELONGED = "belonged"


MARK_LABELS = {
    Mark.WRONG: gettext_lazy("✗ not here"),
    # Translators: Under a card that was correctly placed.
    Mark.RIGHT: gettext_lazy("✓ right"),
    # Translators: Under the pile where a card should have gone.
    Mark.BELONGED: gettext_lazy("✓ here"),
}

Marks = tuple[tuple[str, Mark], ...]  # the piles that a scene lights, by their keys


@dataclass(frozen=True, slots=True)
class Offer:
    """A place where the viewer may put the card in hand."""

    card: Card
    spot: Spot


class Pile(NamedTuple):
    """A pile or, with no name, an empty place on the table."""

    key: str
    name: str = ""
    size: int = 0
    card: Card | None = None
    full: bool = False
    is_next: bool = False  # the place where the next table pile will start
    mark: Mark | None = None
    offer: Offer | None = None
    offer_label: str = ""

    @property
    def exists(self) -> bool:
        return bool(self.name)

    @property
    def classes(self) -> str:
        classes = ("pile", self.size > 1 and "deep", self.full and "full", self.mark)
        return " ".join(name for name in classes if name)

    @property
    def mark_label(self) -> str:
        return str(MARK_LABELS.get(self.mark, "")) if self.mark else ""

    @property
    def label(self) -> str:
        size = self.size
        if not size:
            # Translators: %(pile)s is a pile's name, such as "Your first pack".
            label = _("%(pile)s, empty")
        elif not self.card:
            label = ngettext(
                "%(pile)s, %(count)d card, face down", "%(pile)s, %(count)d cards, face down", size
            )
        elif self.full:
            label = ngettext(
                "%(pile)s, %(count)d card, showing %(card)s, full",
                "%(pile)s, %(count)d cards, showing %(card)s, full",
                size,
            )
        else:
            label = ngettext(
                "%(pile)s, %(count)d card, showing %(card)s",
                "%(pile)s, %(count)d cards, showing %(card)s",
                size,
            )
        card = self.card and the_card(self.card)
        return label % {"pile": self.name, "count": size, "card": card}


def packs_of(
    seat: SeatView, owner: str | None, offer: Offer | None, marks: Marks | None
) -> tuple[Pile, Pile]:
    """A seat's first and second packs. `owner` is None for the viewer's own."""
    if owner is None:
        first_name, second_name = _("Your first pack"), _("Your second pack")
    else:
        first_name = _("%(name)s's first pack") % {"name": owner}
        second_name = _("%(name)s's second pack") % {"name": owner}
    key = f"second:{seat.number}"
    second = Pile(
        key,
        second_name,
        seat.second_count,
        seat.second_top,
        mark=dict(marks or ()).get(key),
        offer=offer,
        offer_label=_offer_label(offer, seat.second_top, owner) if offer else "",
    )
    return Pile(f"first:{seat.number}", first_name, seat.first_count, seat.first_top), second


def table_piles(tops: Tops, placing: Card | None, marks: Marks | None) -> list[Pile]:
    """All four places on the table, so that none moves when a new pile is started."""
    piles, lit = [], dict(marks or ())
    for number, pile in enumerate(tops.table):
        key, name = f"table:{number}", _("Table pile %(number)d") % {"number": number + 1}
        offer = Offer(placing, Spot("table", number)) if placing and not pile.full else None
        piles.append(
            Pile(
                key,
                name,
                pile.count,
                pile.top,
                pile.full,
                mark=lit.get(key),
                offer=offer,
                offer_label=_offer_label(offer, pile.top) if offer else "",
            )
        )
    for number in range(len(tops.table), MAX_TABLE_PILES):
        key, is_next = f"table:{number}", number == len(tops.table)
        offer = Offer(placing, NEW_PILE) if placing and is_next else None
        label = _offer_label(offer, None) if offer else ""
        piles.append(Pile(key, is_next=is_next, mark=lit.get(key), offer=offer, offer_label=label))
    return piles


def _offer_label(offer: Offer, top: Card | None, owner: str | None = None) -> str:
    blanks = {"card": the_card(offer.card), "top": top and words.a_rank(top), "name": owner}
    match offer.spot.kind:
        case "new":
            return _("Place %(card)s on a new table pile") % blanks
        case "table":
            label = _("Place %(card)s on table pile %(number)d, showing %(top)s")
            return label % {**blanks, "number": offer.spot.number + 1}
        case "side":  # an empty second pack is never offered to another player
            return _("Place %(card)s on %(name)s's second pack, showing %(top)s") % blanks
    if top:
        return _("Place %(card)s on your second pack, showing %(top)s") % blanks
    return _("Place %(card)s on your second pack") % blanks


def pile_key(placement: Placement, spot: Spot) -> str:
    """The pile that a spot meant when this placement was made."""
    if spot == NEW_PILE:
        return f"table:{len(placement.tops.table)}"
    if spot.kind == "table":
        return str(spot)
    return f"second:{placement.seat if spot == OWN else spot.number}"
