from typing import Any

from django.db import migrations
from django.db.models import F


def fill_in(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    games.filter(status="playing").update(awaited=F("turn"))


class Migration(migrations.Migration):
    dependencies = [("games", "0005_glance")]
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
