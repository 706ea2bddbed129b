"""A run at a date that is still open is ranked once its player has a name."""

from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def rank(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    runs = apps.get_model("games", "Run").objects.using(schema_editor.connection.alias)
    last_closed = (timezone.now() - timedelta(hours=36)).date()
    named = runs.filter(date__gt=last_closed, user__is_guest=False)
    named.update(unranked=False)


class Migration(migrations.Migration):
    dependencies = [("games", "0033_unranked")]

    operations = [migrations.RunPython(rank, migrations.RunPython.noop)]
