"""How long the turn may take, and the count that is drawn on the card in hand."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.models import Pace, Seat
from games.play import deadlines, looks
from games.play.table import Table

from .engine import NOTHING, draw, part

END_IS_NEAR = timedelta(hours=1)


def draw_clock(table: Table) -> SafeString:
    game = table.game
    if game.deadline is None:
        return NOTHING
    if game.kind.ends_at_its_deadline and game.deadline - timezone.now() > END_IS_NEAR:
        return NOTHING
    rating = _("Rated") if table.is_for_rating else _("Not rated") if game.has_extra_time else ""
    stake = game.stake or rating
    return part("table/clock.jinja", deadline=game.deadline, is_live=game.is_live, stake=stake)


def count_for(table: Table, seat: Seat | None) -> SafeString:
    """The count on the card in a viewer's hand: Snap's or, at a live table, the turn's."""
    game = table.game
    if not (table.is_playing and table.view.held and seat == table.to_play):
        return NOTHING
    if game.card_deadline:
        seconds = deadlines.snap_seconds(table, table.to_play)
        return draw_count(game.card_deadline - looks.NETWORK_MARGIN, seconds)
    if game.is_live and game.deadline:
        return draw_count(game.deadline, Pace.LIVE.duration.seconds)
    return NOTHING


def draw_count(ends_at: datetime, seconds: int) -> SafeString:
    return draw("table/count.jinja", ends_at=ends_at, seconds=seconds)
