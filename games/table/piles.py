"""Each pile as a template needs it: its name for scripts and for screen readers, and its button."""

from enum import StrEnum
from typing import Literal, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import words
from games.rules import NEW_PILE, OWN, Card, Spot
from games.rules.referee import MAX_TABLE_PILES, Placement, TablePile
from games.rules.view import SeatView

from .engine import kept, part, the_card


class Mark(StrEnum):
    """How a scene lights a pile. Each is a class in the stylesheet."""

    LANDED = "landed"  # a card has just gone here
    WRONG = "wrong"
    RIGHT = "right"
    BELONGED = "belonged"


Marks = tuple[tuple[str, Mark], ...]  # the piles that a scene lights, by their keys


class Pile(NamedTuple):
    """A pack, a table pile, the place where the next will start, or a place beyond that."""

    kind: Literal["first", "second", "table", "new", "unused"]
    number: int  # of its seat, or of its place on the table
    size: int = 0
    card: Card | None = None
    full: bool = False
    owner: str | None = None  # of a pack that is not the viewer's
    placing: Card | None = None  # the card in the viewer's hand, if it may go here

    @property
    def is_pack(self) -> bool:
        return self.kind in ("first", "second")

    @property
    def key(self) -> str:
        return f"{self.kind if self.is_pack else 'table'}:{self.number}"

    @property
    def spot(self) -> Spot:
        if self.is_pack:
            return OWN if self.owner is None else Spot("side", self.number)
        return NEW_PILE if self.kind == "new" else Spot("table", self.number)

    @property
    def name(self) -> str:
        if self.kind == "table":
            return _("Table pile %(number)d") % {"number": self.number + 1}
        if self.owner is None:
            return _("Your first pack") if self.kind == "first" else _("Your second pack")
        name = _("%(name)s's first pack") if self.kind == "first" else _("%(name)s's second pack")
        return name % {"name": self.owner}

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

    @property
    def button_label(self) -> str:
        assert self.placing
        if self.kind == "new":
            label = _("Place %(card)s on a new table pile")
        elif self.kind == "table":
            label = _("Place %(card)s on table pile %(number)d, showing %(top)s")
        elif self.owner is not None:  # an empty second pack is never offered to another player
            label = _("Place %(card)s on %(name)s's second pack, showing %(top)s")
        elif self.card:
            label = _("Place %(card)s on your second pack, showing %(top)s")
        else:
            label = _("Place %(card)s on your second pack")
        card, top = the_card(self.placing), self.card and words.a_rank(self.card)
        return label % {"card": card, "top": top, "name": self.owner, "number": self.number + 1}


def draw_packs(
    seat: SeatView, owner: str | None, placing: Card | None, marks: Marks | None
) -> SafeString:
    first = Pile("first", seat.number, seat.first_count, seat.first_top, owner=owner)
    second = Pile("second", seat.number, seat.second_count, seat.second_top, False, owner, placing)
    return _draw([first, second], marks)


@kept
def draw_table_piles(
    piles: tuple[TablePile, ...], placing: Card | None, marks: Marks | None
) -> SafeString:
    """All four places on the table, so that none moves when a new pile is started."""
    places = [
        Pile("table", number, one.count, one.top, one.full, placing=None if one.full else placing)
        for number, one in enumerate(piles)
    ]
    if len(places) < MAX_TABLE_PILES:
        places.append(Pile("new", len(places), placing=placing))
    places += [Pile("unused", number) for number in range(len(places), MAX_TABLE_PILES)]
    return _draw(places, marks)


def _draw(piles: list[Pile], marks: Marks | None) -> SafeString:
    lit, in_scene = dict(marks or ()), marks is not None
    drawn = (
        part("table/pile.jinja", pile=p, mark=lit.get(p.key), in_scene=in_scene) for p in piles
    )
    return SafeString("".join(drawn))


def pile_key(placement: Placement, spot: Spot) -> str:
    """The pile that a spot meant when this placement was made."""
    if spot == NEW_PILE:
        return f"table:{len(placement.tops.table)}"
    if spot.kind == "table":
        return str(spot)
    return f"second:{placement.seat if spot == OWN else spot.number}"
