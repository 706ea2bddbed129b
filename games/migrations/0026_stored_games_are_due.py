"""Marks stored games as due to be counted, and ratings as due to be worked out with their history.
The background jobs do both."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def mark(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    seats = apps.get_model("games", "Seat").objects.using(database)
    seats.filter(user__isnull=False, ended_at__isnull=False).update(count_at=F("ended_at"))
    apps.get_model("games", "Ladder").objects.using(database).update(is_stale=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0025_progress")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
