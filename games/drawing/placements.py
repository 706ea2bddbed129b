"""A turn's placements, each with the tops as they were then: all that it takes to judge them."""

from collections.abc import Sequence

from django.utils.safestring import SafeString

from games.rules import Spot
from games.rules.referee import Placement, going_left
from games.words import story

from .engine import cached, draw
from .names import cut_names

MAX_COLUMNS = 6  # second packs; any more are named one by one


def draw_placements(placements: Sequence[Placement], names: tuple[str, ...]) -> SafeString:
    if not placements:
        return SafeString("")
    context = {
        "columns": [cut_names(names)[seat] for seat in _loadable(placements[0])],
        "max_columns": MAX_COLUMNS,
        "rows": [_draw_row(placement, names) for placement in placements],
    }
    return draw("table/placements.jinja", context)


@cached(500)
def _draw_row(placement: Placement, names: tuple[str, ...]) -> SafeString:
    tops, on = placement.tops, placement.on
    context = {
        "placement": placement,
        "where": story.where(placement, on, names),
        "table": [
            (pile.top, on == Spot("table", number))
            for number, pile in enumerate(tops.table)
            if not pile.full
        ],
        "sides": [
            (names[seat], tops.sides[seat], on == Spot("side", seat))
            for seat in _loadable(placement)
        ],
    }
    return draw("table/placement.jinja", context)


def _loadable(placement: Placement) -> list[int]:
    """The other seats with a second pack, going left. They stay the same throughout a turn."""
    sides = placement.tops.sides
    return [seat for seat in going_left(placement.seat, len(sides)) if sides[seat]]
