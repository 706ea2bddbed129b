"""A match's deals side by side: over the felt, in a list's row, and at its end."""

from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.models import Game, Seat
from games.play import standing
from games.play.results import Result
from games.play.table import Table
from games.table import publishing
from games.table.engine import url
from games.table.signals import Overlay
from games.words import listed


@dataclass(frozen=True)
class Tab:
    number: int
    label: str
    address: str
    state: str  # who leads, or has won
    awaits_viewer: bool
    is_current: bool


def overlay(table: Table, **kwargs: object) -> Overlay | None:
    if table.game.match_id is None:
        return None
    context = {
        "tabs_for": partial(tabs, table.deals, current=table.game),
        "scores": Result(table.all_seats),
    }
    return Overlay("matches/table.jinja", context)


def redraw_other_deals(table: Table, *, homes: bool, **kwargs: object) -> None:
    """Push a match's other deals again, whose tabs show what a home page does of this one."""
    if homes and table.game.match_id:
        with transaction.atomic():
            others = table.game.all_deals().exclude(pk=table.game.pk).lock()
            publishing.redraw(list(others.values_list("pk", flat=True)))


def tabs(
    deals: list[Game], viewer_id: int | None, current: Game | None = None, *, page: str = "table"
) -> list[Tab]:
    return [
        Tab(
            number=deal.deal_number,
            label=deal.deal_label,
            address=url(page, deal.pk),
            state=_state(deal, viewer_id),
            awaits_viewer=any(s.belongs_to(viewer_id) and s.is_awaited for s in deal.seats.all()),
            is_current=deal == current,
        )
        for deal in deals
    ]


def _state(deal: Game, viewer_id: int | None) -> str:
    if deal.void:
        return _("Void")
    seats = list(deal.seats.all())
    table = Table(deal, seats)
    if (place := table.place_of(table.seat_of(viewer_id))) and place > 1 and table.is_playing:
        return _("Place %(place)s of %(seats)s") % {"place": place, "seats": deal.seat_count}
    if winner := next((seat for seat in seats if table.place_of(seat) == 1), None):
        is_own = winner.belongs_to(viewer_id)
        return _("You won") if is_own else _naming(winner, _("<bdi>%(name)s</bdi> won"))
    leaders = standing.leaders(deal, seats)
    is_own = any(leader.belongs_to(viewer_id) for leader in leaders)
    if not leaders or (is_own and len(leaders) > 1):
        return pgettext("nobody leads", "Tied")
    if len(leaders) > 1:
        names = escape(listed(map(str, leaders)))
        return SafeString(_("<bdi>%(names)s</bdi> lead") % {"names": names})
    return _("You lead") if is_own else _naming(leaders[0], _("<bdi>%(name)s</bdi> leads"))


def _naming(seat: Seat, words: str) -> SafeString:
    # The name has an element of its own, so that the stylesheet can cut it short.
    return SafeString(words % {"name": escape(seat.name)})
