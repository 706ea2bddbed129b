from typing import Any

from django.db import migrations, models


def keep_zones(apps: Any, schema_editor: Any) -> None:
    """1.2.0 kept a zone until its player changed it, and did not record whether they had chosen it.
    So it counts as chosen. An account that has none follows its browser."""
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    users.filter(chose_time_zone=None).exclude(time_zone="").update(chose_time_zone=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0012_languages")]

    operations = [
        migrations.RunPython(keep_zones, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="user",
            name="chose_time_zone",
            field=models.BooleanField(
                default=False, editable=False, help_text="Or it follows their browser."
            ),
        ),
    ]
