from typing import Any

from django.db import migrations, models


def fill_in(apps: Any, schema_editor: Any) -> None:
    letters = apps.get_model("games", "Letter").objects.using(schema_editor.connection.alias)
    letters.filter(confirms=True).update(kind="confirmation")
    letters.filter(subject__endswith="Your sign-in code").update(kind="code")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_bot_strength_and_why_called_off"),
    ]

    operations = [
        migrations.AddField(
            model_name="letter",
            name="kind",
            field=models.CharField(
                choices=[
                    ("reset", "A link to reset the password"),
                    ("code", "A sign-in code"),
                    ("confirmation", "A link to confirm the address"),
                    ("farewell", "Word that the address is no longer the player's"),
                ],
                default="reset",
                max_length=12,
            ),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
        migrations.RemoveField(model_name="letter", name="confirms"),
    ]
