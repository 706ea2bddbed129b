"""With no clock, it is the players who give an absent one's seat to a stand-in."""

from datetime import datetime, timedelta

from games.models import Seat
from games.state.table import Table

HOST_IS_MISSED_AFTER = timedelta(minutes=2)
HOST_IS_GONE_AFTER = timedelta(minutes=5)  # for which they have let another's absence go on


def may_replace_from(table: Table, asker: Seat) -> datetime | None:
    """When this player may seat a stand-in for the one whom the game waits for, if ever. The host
    always may. The others soon may if the host is that one or is no longer playing."""
    game = table.game
    if game.kind.has_clock or not table.is_playing or not table.awaited.is_manned:
        return None
    if asker == table.awaited or not asker.is_manned:
        return None
    if asker.user_id == game.host_id:
        return game.moved_at
    host = table.seat_of(game.host_id)
    is_in_charge = host and host != table.awaited and host.is_manned and table.holds_cards(host)
    return game.moved_at + (HOST_IS_GONE_AFTER if is_in_charge else HOST_IS_MISSED_AFTER)
