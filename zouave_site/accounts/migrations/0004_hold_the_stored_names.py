from typing import Any

from django.db import migrations

from zouave_site.accounts import names


def hold_names(apps: Any, schema_editor: Any) -> None:
    """Of two stored names that look alike, the older holds their shape. Both are kept."""
    database = schema_editor.connection.alias
    users, name_model = apps.get_model("accounts", "User"), apps.get_model("accounts", "Name")
    held, rows = set[str](), []
    for user in users.objects.using(database).filter(deleted=False).order_by("pk"):
        shapes = names.shape_digests(user.username) - held
        rows += [name_model(user=user, key=user.name_key, shape=s) for s in shapes or [None]]
        held |= shapes
    name_model.objects.using(database).bulk_create(rows)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_names_and_time_zones")]
    operations = [migrations.RunPython(hold_names, migrations.RunPython.noop)]
