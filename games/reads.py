"""The reads that every move makes. They are in SQL, because the ORM takes longer to build them
than to run them and make their objects."""

from django.db import connection

from zouave_site.accounts.models import User

from .models import Game, Seat


def game(game_id: str, *, lock: bool = False) -> Game:
    """As `Game.objects.get`, after `select_for_update` if `lock` is set."""
    sql = "SELECT * FROM games_game WHERE id = %s"
    if lock and connection.features.has_select_for_update:
        sql += " FOR UPDATE"
    for found in Game.objects.raw(sql, [game_id]):
        return found
    raise Game.DoesNotExist(f"There is no game {game_id!r}.")


def seats(game_id: str) -> list[Seat]:
    """With their players, in playing order or, before the deal, in the order of sitting down."""
    sql = "SELECT * FROM games_seat WHERE game_id = %s ORDER BY number, id"
    found = list(Seat.objects.raw(sql, [game_id]))
    if taken := {seat.user_id: seat for seat in found if seat.user_id}:
        sql = f"SELECT * FROM accounts_user WHERE id IN ({', '.join(['%s'] * len(taken))})"
        for user in User.objects.raw(sql, list(taken)):
            taken[user.pk].user = user
    return found
