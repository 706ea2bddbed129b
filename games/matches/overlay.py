"""A match's deals side by side: over the felt, in a list's row, and at its end."""

from dataclasses import dataclass

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.models import Game, Seat
from games.play import standing
from games.play.results import Result
from games.table.engine import url
from games.table.sitters import portrait_of
from games.words import listed

from .scoreboard import Scoreboard


@dataclass(frozen=True)
class Tab:
    number: int
    label: str
    address: str
    state: str  # who leads, or has won
    awaits_viewer: bool
    is_current: bool


@dataclass(frozen=True)
class Line:
    """A player's line of the scoreboard."""

    name: str
    portrait: str
    left: bool
    beaten: list[str]
    total: int


def tabs(
    board: Scoreboard, viewer_id: int | None, current: Game | None = None, *, page: str = "table"
) -> list[Tab]:
    turns = {seat.game_id for seat in board.turns_of(viewer_id)}
    return [
        Tab(
            number=deal.deal_number,
            label=deal.deal_label,
            address=url(page, deal.pk),
            state=_state(deal, viewer_id),
            awaits_viewer=deal.pk in turns,
            is_current=deal == current,
        )
        for deal in board.deals
    ]


def lines(result: Result, viewer_id: int | None) -> list[Line]:
    return [
        Line(
            name=_("You") if _is_viewers(finish.seat, viewer_id) else finish.seat.name,
            portrait=portrait_of(finish.seat),
            left=finish.left,
            beaten=[
                _("Void") if deal.void else "…" if points is None else str(points)
                for deal, points in zip(result.deals, finish.by_deal, strict=True)
            ],
            total=finish.points,
        )
        for finish in result.finishes
    ]


def _state(deal: Game, viewer_id: int | None) -> str:
    if deal.void:
        return _("Void")
    seats = list(deal.seats.all())
    if winner := _winner(deal, seats):
        is_own = _is_viewers(winner, viewer_id)
        return _("You won") if is_own else _naming(winner, _("<bdi>%(name)s</bdi> won"))
    leaders = standing.leaders(deal, seats)
    is_own = any(_is_viewers(leader, viewer_id) for leader in leaders)
    if not leaders or (is_own and len(leaders) > 1):
        return pgettext("nobody leads", "Tied")
    if len(leaders) > 1:
        names = escape(listed(map(str, leaders)))
        return SafeString(_("<bdi>%(names)s</bdi> lead") % {"names": names})
    return _("You lead") if is_own else _naming(leaders[0], _("<bdi>%(name)s</bdi> leads"))


def _naming(seat: Seat, words: str) -> SafeString:
    """The name has an element of its own, so that the stylesheet can cut it short."""
    return SafeString(words % {"name": escape(seat.name)})


def _winner(deal: Game, seats: list[Seat]) -> Seat | None:
    """Known as soon as someone is out, though the others play on."""
    if deal.ended_at:
        return Result(seats).winners[0]
    out = (seats[number] for number in (deal.standing["out"] if deal.standing else ()))
    return next((seat for seat in out if not seat.left), None)


def _is_viewers(seat: Seat, viewer_id: int | None) -> bool:
    return viewer_id is not None and seat.user_id == viewer_id
