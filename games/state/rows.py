"""The queries that every move makes. They are in SQL, because the ORM takes longer to build them
than the database takes to run them. No signal is sent."""

from collections.abc import Collection
from typing import Any

from django.db import connection, connections, models

from games.models import Game, Move, Seat
from zouave_site.accounts.models import User


def read_game(game_id: str, *, lock: bool = False) -> Game:
    """As `Game.objects.get`, after `select_for_update` if `lock` is set."""
    sql = "SELECT * FROM games_game WHERE id = %s"
    if lock and connection.features.has_select_for_update:
        sql += " FOR UPDATE"
    for found in Game.objects.raw(sql, [game_id]):
        return found
    raise Game.DoesNotExist(f"There is no game {game_id!r}.")


def read_seats(game_id: str) -> list[Seat]:
    """With their players, in playing order or, before the deal, in the order of sitting down."""
    sql = "SELECT * FROM games_seat WHERE game_id = %s ORDER BY number, id"
    found = list(Seat.objects.raw(sql, [game_id]))
    if taken := {seat.user_id: seat for seat in found if seat.user_id}:
        sql = f"SELECT * FROM accounts_user WHERE id IN ({', '.join(['%s'] * len(taken))})"
        for user in User.objects.raw(sql, list(taken)):
            taken[user.pk].user = user
    return found


def add_move(move: Move) -> None:
    values = _columns(move, ("game", "number", "written", "actor", "at"))
    sql = f"INSERT INTO games_move ({', '.join(values)}) VALUES (%s, %s, %s, %s, %s)"
    with connection.cursor() as cursor:
        cursor.execute(sql, list(values.values()))


def update_game(game: Game, fields: Collection[str]) -> None:
    """As `game.save(update_fields=fields)`."""
    values = _columns(game, fields)
    sql = f"UPDATE games_game SET {' = %s, '.join(values)} = %s WHERE id = %s"
    with connection.cursor() as cursor:
        cursor.execute(sql, [*values.values(), game.pk])


def _columns(row: models.Model, names: Collection[str]) -> dict[str, Any]:
    """Each of these fields' quoted column, and its value as the database takes it."""
    database = connections["default"]
    return {
        f'"{field.column}"': field.get_db_prep_save(field.value_from_object(row), database)
        for field in row._meta.concrete_fields
        if field.name in names
    }
