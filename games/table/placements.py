"""A turn's placements, each with the tops as they were then: all that it takes to judge them."""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import words
from games.rules.referee import Placement, going_left

from .engine import NOTHING, draw, kept

MAX_COLUMNS = 6  # second packs; any more are named one by one


def draw_placements(
    placements: Sequence[Placement], names: tuple[str, ...], viewer: int | None = None
) -> SafeString:
    if not placements:
        return NOTHING
    columns = _owners(placements[0], names, viewer).values()
    return draw(
        "table/placements.jinja",
        columns=columns,
        in_columns=len(columns) <= MAX_COLUMNS,
        rows=SafeString("".join(_draw_row(placement, names, viewer) for placement in placements)),
    )


@kept
def _draw_row(placement: Placement, names: tuple[str, ...], viewer: int | None) -> SafeString:
    return draw(
        "table/placement.jinja",
        placement=placement,
        where=words.on_spot(placement, placement.on, names, viewer),
        owners=_owners(placement, names, viewer),
    )


def _owners(placement: Placement, names: tuple[str, ...], viewer: int | None) -> dict[int, str]:
    """The other seats with a second pack, going left. They stay the same throughout a turn."""
    sides = placement.tops.sides
    seats = (seat for seat in going_left(placement.seat, len(sides)) if sides[seat])
    return {seat: _("You") if seat == viewer else names[seat] for seat in seats}
