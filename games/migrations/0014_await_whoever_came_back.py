from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone


def await_the_seat_to_play(apps: Any, schema_editor: Any) -> None:
    """A glance game could go on awaiting its last looker, in the turn of a player who had come
    back. That player gets a whole turn of their own."""
    alias = schema_editor.connection.alias
    games = apps.get_model("games", "Game").objects.using(alias)
    between_turns = games.filter(status="playing", glance=True, veiled_from=None)
    for game in between_turns.exclude(awaited=F("turn")):
        user = game.seats.get(number=game.turn).user
        start = max(filter(None, (timezone.now(), user and user.holiday_until)))
        game.awaited = game.turn
        game.deadline = game.due_at = start + timedelta(days=int(game.pace.removesuffix("d")))
        game.save()


class Migration(migrations.Migration):
    dependencies = [("games", "0013_arrivals")]
    operations = [migrations.RunPython(await_the_seat_to_play, migrations.RunPython.noop)]
