"""What a player can ask for besides an action: a look, its end, hurried bots, or a stand-in."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from . import play
from .policy import absences, glance, stale
from .state.phases import Phase
from .state.table import Table
from .words import Refused


def begin_look(game_id: str, user_id: int, version: int) -> Table:
    """Asking again joins the look that is under way, and never starts it afresh."""
    with play.editing(game_id) as table:
        seat = play.require_playing(table, user_id)
        if version != table.game.version:
            raise stale.Stale(stale.MOVED_ON)
        if not (table.has_look_due and seat == table.awaited):
            raise Refused(_("No turn is waiting for you to watch it."))
        if table.phase is Phase.LOOK_DUE:
            glance.begin_look(table)
        if seat.user:
            seat.user.note_warmed_up()
    return table


def let_stand(
    game_id: str, user_id: int, version: int, arrived_at: datetime | None = None
) -> Table:
    """End a look early. If it has ended already, that is what the player wanted."""
    with play.editing(game_id) as table:
        seat = play.require_playing(table, user_id)
        if table.look_of(seat) and version == table.game.version:
            glance.end_look(table, arrived_at or timezone.now())
    return table


def hurry(game_id: str, user_id: int, version: int) -> Table:
    """Have the bots play at once up to the player's next chance to call, or to the game's end."""
    with play.editing(game_id) as table:
        seat = play.require_playing(table, user_id)
        if len(table.user_ids) > 1:
            raise Refused(_("Bots can be hurried only by a player who is alone with them."))
        # If a turn has ended since the tap, the player has not seen it, so nothing is hurried.
        going_on = table.view.held or version == table.game.version
        while going_on and table.is_playing and play.play_a_bot(table):
            going_on = table.view.held or seat.number in table.position.out
    return table


def seat_stand_in(game_id: str, user_id: int, version: int) -> Table:
    """For the absent player whom a game with no clock is waiting for."""
    with play.editing(game_id) as table:
        asker = play.require_playing(table, user_id)
        if version != table.game.version:
            raise stale.Stale(stale.MOVED_ON)
        if table.awaited.stand_in:  # it was asked for twice
            return table
        allowed_at = absences.may_replace_from(table, asker)
        if allowed_at is None:
            raise Refused(_("A stand-in is seated for another player, at a table with no clock."))
        if timezone.now() < allowed_at:
            raise Refused(_("For now, only the host can seat a stand-in. Give it a few minutes."))
        table.awaited.stand_in, table.game.card_deadline = True, None
        table.awaited.save(update_fields=["stand_in"])
    return table
