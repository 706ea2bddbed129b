"""A turn's placements, each with the tops as they were then: all that it takes to judge them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import words
from games.rules import NEW_PILE, OWN, Card, Spot
from games.rules.referee import Placement, going_left

from .engine import NOTHING, cached, draw

MAX_COLUMNS = 6  # second packs; any more are named one by one


@dataclass(frozen=True, slots=True)
class Top:
    card: Card | None
    chosen: bool  # the placed card went on it
    owner: str = ""  # of a second pack


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    card: Card
    words: str  # where it went
    table: list[Top]
    sides: list[Top]
    on_new: bool
    on_own: bool


def draw_placements(
    placements: Sequence[Placement], names: tuple[str, ...], viewer: int | None = None
) -> SafeString:
    if not placements:
        return NOTHING
    columns = [_name(seat, names, viewer) for seat in _loadable(placements[0])]
    return draw(
        "table/placements.jinja",
        columns=columns,
        in_columns=len(columns) <= MAX_COLUMNS,
        rows=SafeString("".join(_draw_row(placement, names, viewer) for placement in placements)),
    )


@cached(500)
def _draw_row(placement: Placement, names: tuple[str, ...], viewer: int | None) -> SafeString:
    tops, on = placement.tops, placement.on
    row = Row(
        number=placement.number,
        card=placement.card,
        words=words.on_spot(placement, on, names, viewer),
        table=[
            Top(pile.top, on == Spot("table", number))
            for number, pile in enumerate(tops.table)
            if not pile.full
        ],
        sides=[
            Top(tops.sides[seat], on == Spot("side", seat), _name(seat, names, viewer))
            for seat in _loadable(placement)
        ],
        on_new=on == NEW_PILE,
        on_own=on == OWN,
    )
    return draw("table/placement.jinja", row=row)


def _name(seat: int, names: tuple[str, ...], viewer: int | None) -> str:
    return _("You") if seat == viewer else names[seat]


def _loadable(placement: Placement) -> list[int]:
    """The other seats with a second pack, going left. They stay the same throughout a turn."""
    sides = placement.tops.sides
    return [seat for seat in going_left(placement.seat, len(sides)) if sides[seat]]
