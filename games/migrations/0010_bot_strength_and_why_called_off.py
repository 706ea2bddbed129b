from typing import Any

from django.db import migrations, models


def copy_bot_strength(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    for strength in ("recruit", "veteran"):
        games.filter(seats__strength=strength).update(bot_strength=strength)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_more_kinds_of_notice"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="bot_strength",
            field=models.CharField(
                default="corporal", help_text="Of any bots that fill its empty seats.", max_length=8
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="called_off_because",
            field=models.CharField(
                blank=True,
                choices=[
                    ("cancelled", "Cancelled"),
                    ("host-gone", "Host Gone"),
                    ("no-guests", "No Guests"),
                    ("expired", "Expired"),
                ],
                max_length=9,
            ),
        ),
        migrations.RunPython(copy_bot_strength, migrations.RunPython.noop),
    ]
