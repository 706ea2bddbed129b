"""Marks each seat of a player who has placed a card in any deal of its match."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef


def mark(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    beside = seats.filter(game__match=OuterRef("game__match"), user=OuterRef("user"))
    seats.filter(Exists(beside.filter(has_played=True)), has_played=False).update(has_played=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0042_listed_matches")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
