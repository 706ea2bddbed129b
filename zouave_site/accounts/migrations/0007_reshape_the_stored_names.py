from collections import defaultdict
from typing import Any

from django.db import migrations

from zouave_site.accounts import look_alikes, names


def reshape(apps: Any, schema_editor: Any) -> None:
    """Every name stays its player's, with its key. Of two that now look alike, one holds their
    shape: a forbidden name before any other, then a name in use, then the older."""
    name_model = apps.get_model("accounts", "Name")
    stored = name_model.objects.using(schema_editor.connection.alias)
    rows_of = defaultdict(list)
    for row in stored.select_related("user").order_by("pk"):
        rows_of[row.user, row.key].append(row)
    forbidden = {name for name, rows in rows_of.items() if any(row.forbidden for row in rows)}
    in_use = {(user, key) for user, key in rows_of if key == user.name_key}

    held, shapes_of = set[str](), {}
    for name in sorted(rows_of, key=lambda name: (name not in forbidden, name not in in_use)):
        user, key = name
        written = user.username if name in in_use else _as_written(key, rows_of[name])
        shapes_of[name] = names.shape_digests(written) - held
        held |= shapes_of[name]

    stored.all().delete()
    stored.bulk_create(
        name_model(
            user=user,
            key=key,
            spelling=names.spelling(key),
            shape=shape,
            forbidden=(user, key) in forbidden,
        )
        for user, key in rows_of
        for shape in shapes_of[user, key] or [None]
    )


def _as_written(key: str, rows: list[Any]) -> str:
    """An old name has lost its capitals, but its rough shape may tell that it had only those."""
    as_title, in_capitals = (
        names.digest(look_alikes.roughly(guess)) in {row.shape for row in rows}
        for guess in (key.title(), key.upper())
    )
    return key.upper() if in_capitals and not as_title else key.title()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_spellings")]
    operations = [migrations.RunPython(reshape, migrations.RunPython.noop)]
