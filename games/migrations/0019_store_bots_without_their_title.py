from typing import Any

from django.db import migrations
from django.db.models import Value
from django.db.models.functions import Concat, Substr

TITLE = "Bot "


def bots_seats(apps: Any, schema_editor: Any) -> Any:
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    return seats.filter(user=None)


def remove_title(apps: Any, schema_editor: Any) -> None:
    """A seat stored "Bot Amélie", and now stores "Amélie"."""
    titled = bots_seats(apps, schema_editor).filter(bot_name__startswith=TITLE)
    titled.update(bot_name=Substr("bot_name", len(TITLE) + 1))


def add_title(apps: Any, schema_editor: Any) -> None:
    bots_seats(apps, schema_editor).update(bot_name=Concat(Value(TITLE), "bot_name"))


class Migration(migrations.Migration):
    dependencies = [("games", "0018_fill_in_stock_reasons_and_sanctions")]
    operations = [migrations.RunPython(remove_title, add_title)]
