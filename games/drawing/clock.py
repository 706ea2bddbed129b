"""The line that says how long the turn, or the card in hand, may take."""

from datetime import datetime

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.models import Seat
from games.policy import deadlines, looks
from games.state.table import Table

from .engine import cached, draw
from .parts import NOTHING


def draw_clock(table: Table, seat: Seat | None) -> SafeString:
    """A card's count is shown to its holder alone."""
    game = table.game
    if not table.is_playing:
        return NOTHING
    snap = deadlines.snap_seconds(table, table.awaited)
    if game.card_deadline and seat == table.to_play:
        return draw_count(game.card_deadline - looks.NETWORK_MARGIN, snap)
    return _draw_deadline(
        game.deadline, game.is_live, game.kind.has_looks, bool(snap), table.is_for_rating
    )


def draw_count(ends_at: datetime, seconds: int) -> SafeString:
    return draw("table/count.jinja", ends_at=ends_at, seconds=seconds)


@cached(500)
def _draw_deadline(
    deadline: datetime | None, is_live: bool, has_looks: bool, has_snap: bool, is_rated: bool
) -> SafeString:
    labels = []
    if has_looks:
        labels.append(_("At a glance"))
    elif has_snap:
        labels.append(_("Snap"))
    if is_rated:
        labels.append(_("Rated"))
    return draw("table/clock.jinja", deadline=deadline, is_live=is_live, labels=labels)
