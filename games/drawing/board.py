"""The cards on the table. Its parts are drawn once and shared by all viewers, and an action
changes few of them, so most come from the caches."""

from collections.abc import Sequence

from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from games.rules import OWN, Card, Spot, View
from games.rules.cards import RANKS
from games.rules.referee import Tops, going_left
from games.rules.view import SeatView

from .engine import cached, draw
from .motions import motions
from .names import CutName, cut_names
from .piles import Marks, Offer, packs_of, table_piles
from .placements import draw_placements
from .sitters import Sitter

MAX_IN_A_RING = 5  # other seats; any more stand in rows
MAX_AT_FULL_HEIGHT = 8  # any more show only the tops of their cards on a phone


class Board:
    """With `marks`, even none, it is a scene of a playback: a picture that has no ids."""

    def __init__(
        self,
        view: View,
        sitters: Sequence[Sitter],
        marks: Marks | None = None,
        *,
        framed: int | None = None,
    ) -> None:
        self.framed = view.turn if framed is None else framed
        self.view = view
        self.sitters = sitters
        self.marks = marks
        self.names = tuple(map(str, sitters))

    def context(self, viewer: int | None, *, acting: bool) -> dict[str, object]:
        """What `table/base.jinja` needs, for the player at seat `viewer` or for a watcher.
        `acting` gives that player their buttons."""
        view = self.view
        return {
            **self.felt(viewer, acting=acting),
            "may_call": acting and viewer in view.callers,
            "open_placements": self.open_placements,
            "placer": self.names[view.open[0].seat] if view.open else None,
        }

    def felt(self, viewer: int | None, *, acting: bool = False) -> dict[str, object]:
        view = self.view
        my_turn = acting and viewer == view.turn
        placing = view.held if my_turn else None
        bottom = viewer or 0
        others = going_left(bottom, len(view.seats))
        return {
            "view": view,
            "viewer": viewer,
            "others": SafeString("".join(self._seat(n, viewer, placing) for n in others)),
            "shape": len(others) if len(others) <= MAX_IN_A_RING else "rows",
            "crowded": len(others) > MAX_AT_FULL_HEIGHT,
            "bottom_seat": self._seat(bottom, viewer, placing),
            "table_piles": _draw_table_piles(view.tops, placing, self.marks),
            "holder": None if view.turn is None else self.names[view.turn],
            "my_turn": my_turn,
            "motions": self.motions,
        }

    @cached_property
    def open_placements(self) -> SafeString:
        return draw_placements(self.view.open, self.names)

    @cached_property
    def motions(self) -> SafeString:
        paths = [motion for event in self.view.events for motion in motions(event)]
        return draw("table/motions.jinja", {"motions": paths})

    def _seat(self, number: int, viewer: int | None, placing: Card | None) -> SafeString:
        spot = OWN if number == viewer else Spot("side", number)
        offer = Offer(placing, spot) if placing and spot in self.view.spots else None
        seat, sitter = self.view.seats[number], self.sitters[number]
        name, to_play = cut_names(self.names)[number], number == self.framed
        return _draw_seat(seat, sitter, name, number == viewer, to_play, offer, self.marks)


@cached(1000)
def _draw_seat(
    seat: SeatView,
    sitter: Sitter,
    name: CutName,
    mine: bool,
    to_play: bool,
    offer: Offer | None,
    marks: Marks | None,
) -> SafeString:
    packs = packs_of(seat, "your" if mine else f"{sitter}'s", offer)
    context = {"seat": seat, "sitter": sitter, "name": name, "mine": mine, "to_play": to_play}
    return draw("table/seat.jinja", context | {"packs": packs, "marks": marks})


@cached(500)
def _draw_table_piles(tops: Tops, placing: Card | None, marks: Marks | None) -> SafeString:
    context = {
        "piles": table_piles(tops, placing),
        "table_card": tops.table_card,
        "top_rank": RANKS[tops.top_rank - 1],
        "marks": marks,
    }
    return draw("table/table_piles.jinja", context)
