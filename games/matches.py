"""What a player does to one deal of a match, they do to all three: leaving, and coming back. Each
function serves a game on its own as well."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction

from . import play
from .models import Actor, Game, Seat, Status
from .state.table import Table


@transaction.atomic
def leave(game: Game, user_id: int) -> None:
    """Leave every deal in which the player still holds cards."""
    for game_id in list(game.all_deals().lock().values_list("pk", flat=True)):
        with play.locked(game_id) as table:
            if (seat := table.seat_of(user_id)) and table.holds_cards(seat):
                with play.saving(table):
                    play.leave(table, seat, Actor.PLAYER)


def come_back(table: Table, seat: Seat) -> Table:
    """Take a player's seats back from their stand-ins. Returns this table as it then stands."""
    game = table.game
    if not (seat.stand_in or game.match_id):
        return table
    running = game.all_deals().filter(status=Status.PLAYING)
    seats = Seat.objects.filter(game__in=running, user=seat.user_id or 0, left=False)
    if not seats.filter(stand_in=True).exists():
        return table
    with transaction.atomic():
        running.lock()
        seats.update(lapses=0)
        for one in seats:
            play.return_to(one.game_id, one.pk)
    return Table.read(game.pk)


def submit(
    game_id: str,
    user_id: int,
    asked: Mapping[str, object],
    version: int,
    arrived_at: datetime | None,
) -> Table:
    """`play.submit`. An action can be a leave, and any other shows that its player is back."""
    if str(asked.get("do")).lower() == "leave":
        with transaction.atomic():  # so that a kill cannot come between two deals
            game = Game.objects.get(pk=game_id)
            game.all_deals().lock()
            play.submit(game_id, user_id, asked, version, arrived_at)
            leave(game, user_id)
        return Table.read(game_id)
    table = play.submit(game_id, user_id, asked, version, arrived_at)
    seat = table.seat_of(user_id)
    return come_back(table, seat) if seat and table.game.match_id else table
