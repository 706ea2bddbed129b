"""News tells a player's games apart by who else is at the table."""

from django.utils.translation import ngettext

from games import words
from games.play.table import Table

MAX_NAMES = 3


def rivals_of(user_id: int, table: Table) -> str:
    """Such as "Ann and Ben", or "Ann, Ben and 2 others". Empty if nobody else has a seat."""
    names = [str(seat) for seat in table.seats if seat.user_id != user_id]
    if len(names) > MAX_NAMES:
        count = len(names) - MAX_NAMES + 1
        # Translators: The end of a list of players, as in "Ann, Ben and 2 others".
        others = ngettext("%(count)d other", "%(count)d others", count) % {"count": count}
        names[MAX_NAMES - 1 :] = [others]
    return words.listed(names) if names else ""
