"""Each pile as a template needs it: its name for scripts and for screen readers, and its button."""

from dataclasses import dataclass
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from games.rules import NEW_PILE, Card, Spot
from games.rules.referee import MAX_TABLE_PILES, Tops
from games.rules.view import SeatView


class Marks(NamedTuple):
    """The piles that a scene lights, by their keys."""

    landed: str = ""  # where a card has just gone
    wrong: str = ""
    right: str = ""
    belonged: str = ""


@dataclass(frozen=True, slots=True)
class Offer:
    """A place where the viewer may put the card in hand."""

    card: Card
    spot: Spot


@dataclass(frozen=True, slots=True)
class Pile:
    key: str  # empty where there is no pile yet
    name: str
    count: int = 0
    card: Card | None = None
    offer: Offer | None = None
    full: bool = False

    @property
    def label(self) -> str:
        if not self.count:
            return f"{self.name}, empty"
        showing = f"showing the {self.card.name}" if self.card else "face down"
        full = ", full" if self.full else ""
        return f"{self.name}, {self.count} card{pluralize(self.count)}, {showing}{full}"

    @property
    def invitation(self) -> str:
        assert self.offer
        placing = f"Place the {self.offer.card.name} on {self.name}"
        if self.card is None:
            return placing
        article = "an" if self.card.rank_name in ("ace", "eight") else "a"
        return f"{placing}, showing {article} {self.card.rank_name}"


def packs_of(seat: SeatView, owner: str, offer: Offer | None) -> tuple[Pile, Pile]:
    number = seat.number
    return (
        Pile(f"first:{number}", f"{owner} first pack", seat.first_count, seat.first_top),
        Pile(f"second:{number}", f"{owner} second pack", seat.second_count, seat.second_top, offer),
    )


def table_piles(tops: Tops, placing: Card | None) -> list[Pile]:
    """All four places on the table, so that none moves when a new pile is started."""
    piles = []
    for number, pile in enumerate(tops.table):
        offer = Offer(placing, Spot("table", number)) if placing and not pile.full else None
        name = f"table pile {number + 1}"
        piles.append(Pile(f"table:{number}", name, pile.count, pile.top, offer, pile.full))
    new = Pile("", "a new table pile", offer=Offer(placing, NEW_PILE) if placing else None)
    return [*piles, new, *[Pile("", "")] * MAX_TABLE_PILES][:MAX_TABLE_PILES]
