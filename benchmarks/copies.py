"""Copying games inside SQLite, which is several times as fast as sending it their rows."""

import json

from django.db import connection, transaction

from games.models import Deal, Dispute, Game, Move, Seat
from zouave_site.accounts.models import User


@transaction.atomic
def copy_games(game_ids: list[str], *, suffix: str, players: range, shift: int) -> None:
    """Each copy's id ends in `suffix`, and its players are `shift` further on among `players`."""
    first, count = players.start, len(players)
    with connection.cursor() as cursor:
        for model in (Game, Deal, Seat, Move, Dispute):
            values = {}
            for field in model._meta.concrete_fields:
                column = connection.ops.quote_name(field.column)
                if field.related_model is Game or field is Game._meta.pk:
                    values[column] = f"substr({column}, {len(suffix) + 1}) || '{suffix}'"
                elif field.related_model is User:
                    values[column] = f"{first} + ({column} - {first} + {shift}) %% {count}"
                elif not field.primary_key:
                    values[column] = column
            table, key = model._meta.db_table, "id" if model is Game else "game_id"
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(values)}) SELECT {', '.join(values.values())} "
                f"FROM {table} WHERE {key} IN (SELECT value FROM json_each(%s))",
                [json.dumps(game_ids)],
            )
