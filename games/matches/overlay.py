"""A match's deals side by side: over the felt, in a list's row, and at its end."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.models import Game, Seat
from games.play import standing
from games.play.results import Result
from games.play.table import Table
from games.table.engine import url
from games.table.signals import Overlay
from games.words import listed


class Tab(NamedTuple):
    number: int
    label: str
    address: str
    is_current: bool
    state: str = ""  # who leads, or has won
    awaits_viewer: bool = False


def overlay(table: Table, **kwargs: object) -> Overlay | None:
    if table.game.match_id is None:
        return None
    context = {
        "tabs_for": partial(tabs, table.deals, table.seats, current=table.game),
        "scores": None if table.is_playing else Result(table.all_seats),
    }
    return Overlay("matches/table.jinja", context)


def tabs(
    deals: list[Game],
    seats: Sequence[Seat],
    viewer_id: int | None,
    current: Game | None = None,
    *,
    page: str = "table",
) -> tuple[Tab, ...]:
    """From the deals' rows alone, and the seats of any one of them."""
    own, found = next((seat for seat in seats if seat.belongs_to(viewer_id)), None), []
    for deal in deals:
        tab = Tab(deal.deal_number, deal.deal_label, url(page, deal.pk), deal == current)
        if not tab.is_current:
            state = _state(deal, deal.seated(seats), deal.number_of(own) if own else None)
            tab = tab._replace(state=state, awaits_viewer=bool(own and deal.awaits(own)))
        found.append(tab)
    return tuple(found)


def _state(deal: Game, seats: list[Seat], own: int | None) -> str:
    if deal.void:
        return _("Void")
    placed = deal.standing["placed"]
    if own in placed[1:] and deal.ended_at is None:
        blanks = {"place": placed.index(own) + 1, "seats": deal.seat_count}
        return _("Place %(place)s of %(seats)s") % blanks
    if placed:
        won = _("<bdi>%(name)s</bdi> won")
        return _("You won") if placed[0] == own else _naming(seats[placed[0]], won)
    leaders = standing.leaders(deal)
    if not leaders or (own in leaders and len(leaders) > 1):
        return pgettext("nobody leads", "Tied")
    if len(leaders) > 1:
        names = escape(listed(str(seats[number]) for number in leaders))
        return SafeString(_("<bdi>%(names)s</bdi> lead") % {"names": names})
    if own in leaders:
        return _("You lead")
    return _naming(seats[leaders[0]], _("<bdi>%(name)s</bdi> leads"))


def _naming(seat: Seat, words: str) -> SafeString:
    # The name has an element of its own, so that the stylesheet can cut it short.
    return SafeString(words % {"name": escape(seat.name)})
