"""What a player's tap can ask for: an action, a look, hurried bots, a stand-in or their seat."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Actor, Game, Seat
from games.words import Refused

from . import deadlines, looks, stale, writer
from .table import Phase, Table


@transaction.atomic
def leave(game: Game, user_id: int) -> None:
    writer.leave_deals(game.all_deals(), user_id, Actor.PLAYER)


def come_back(table: Table, seat: Seat) -> Table:
    """Take a player's seats back from their stand-ins. Returns this table as it then stands."""
    game = table.game
    elsewhere = (one.number_of(seat) in one.standing["away"] for one in table.other_deals_in_play)
    if not ((seat.stand_in and not seat.left) or any(elsewhere)):
        return table
    seats = seat.in_every_deal().filter(ended_at=None, left=False)
    with transaction.atomic():
        game.all_deals().lock()
        seats.update(lapses=0)
        for one in seats:
            writer.return_to(one.game_id, one.pk)
    return Table.read(game.pk)


def submit(
    game_id: str,
    user_id: int,
    asked: Mapping[str, object],
    version: int,
    arrived_at: datetime | None,
) -> Table:
    """Make a player's action. A leave is from every deal, and any other shows that they are
    back."""
    if str(asked.get("do")).lower() == "leave":
        with transaction.atomic():  # so that a kill cannot come between two deals
            leave(writer.submit(game_id, user_id, asked, version, arrived_at).game, user_id)
        return Table.read(game_id)
    table = writer.submit(game_id, user_id, asked, version, arrived_at)
    seat = table.seat_of(user_id)
    return come_back(table, seat) if seat else table


def begin_look(game_id: str, user_id: int, version: int) -> Table:
    """Asking again joins the look that is under way, and never starts it afresh."""
    with writer.editing(game_id) as table:
        seat = writer.require_playing(table, user_id)
        if version != table.game.version:
            raise stale.Stale(stale.MOVED_ON)
        if not (table.has_look_due and seat == table.awaited):
            raise Refused(_("No turn is waiting for you to watch it."))
        if table.phase is Phase.LOOK_DUE:
            looks.begin_look(table)
        if seat.user:
            seat.user.note_warmed_up()
    return table


def let_stand(
    game_id: str, user_id: int, version: int, arrived_at: datetime | None = None
) -> Table:
    """End a look early. If it has ended already, that is what the player wanted."""
    with writer.editing(game_id) as table:
        seat = writer.require_playing(table, user_id)
        if table.look_of(seat) and version == table.game.version:
            looks.end_look(table, arrived_at or timezone.now())
    return table


def hurry(game_id: str, user_id: int, version: int) -> Table:
    """Have the bots play at once up to the player's next chance to call, or to the game's end."""
    with writer.editing(game_id) as table:
        seat = writer.require_playing(table, user_id)
        if table.has_several_people:
            raise Refused(_("Bots can be hurried only by a player who is alone with them."))
        # If a turn has ended since the tap, the player has not seen it, so nothing is hurried.
        going_on = table.view.held or version == table.game.version
        while going_on and table.is_playing and writer.play_a_bot(table):
            going_on = table.view.held or seat.number in table.position.out
    return table


def seat_stand_in(game_id: str, user_id: int, version: int) -> Table:
    """Seat a stand-in for the absent player whom a game with no clock is waiting for."""
    with writer.editing(game_id) as table:
        asker = writer.require_playing(table, user_id)
        if version != table.game.version:
            raise stale.Stale(stale.MOVED_ON)
        if table.awaited.stand_in:  # it was asked for twice
            return table
        allowed_at = deadlines.may_replace_from(table, asker)
        if allowed_at is None:
            raise Refused(_("A stand-in is seated for another player, at a table with no clock."))
        if timezone.now() < allowed_at:
            raise Refused(_("For now, only the host can seat a stand-in. Give it a few minutes."))
        table.awaited.stand_in, table.game.card_deadline = True, None
        table.awaited.save(update_fields=["stand_in"])
    return table
