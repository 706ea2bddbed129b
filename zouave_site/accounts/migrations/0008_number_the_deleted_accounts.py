from typing import Any

from django.db import migrations
from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat


def rename_deleted(apps: Any, schema_editor: Any, prefix: str) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    number = Cast("pk", CharField())
    users.filter(deleted=True).update(
        username=Concat(Value(prefix), number), name_key=Concat(Value(prefix.casefold()), number)
    )


def store_numbers(apps: Any, schema_editor: Any) -> None:
    """A deleted account was named "Former player 12". It becomes "#12"."""
    rename_deleted(apps, schema_editor, "#")


def store_words(apps: Any, schema_editor: Any) -> None:
    rename_deleted(apps, schema_editor, "Former player ")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_reshape_the_stored_names")]
    operations = [migrations.RunPython(store_numbers, store_words)]
