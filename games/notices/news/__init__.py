"""Notices in words, the same for every medium. They say nothing that the table has not seen."""

from games.models import Notice
from games.play.table import Table

from . import of_cases, of_circles, of_games, of_lost_seats, of_players
from .item import Item
from .summary import arrange, title

__all__ = ["Item", "arrange", "tell", "title"]


def tell(notice: Notice, table: Table | None) -> Item:
    if notice.case:
        return of_cases.tell(notice, notice.case, table)
    if notice.circle:
        return of_circles.tell(notice, notice.circle)
    if table is None:
        return of_players.tell(notice)
    if notice.kind in of_lost_seats.KINDS:
        return of_lost_seats.tell(notice, table.game)
    return of_games.tell(notice, table)
