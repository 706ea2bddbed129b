from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_failures(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each waiting notice takes over its inbox's count, so that it is retried no sooner."""
    alias = schema_editor.connection.alias
    notices = apps.get_model("games", "Notice").objects.using(alias)
    inboxes: Any = apps.get_model("games", "Inbox")
    for inbox in inboxes.objects.using(alias).exclude(failures=0):
        notices.filter(user=inbox.user_id, medium=inbox.medium).update(failures=inbox.failures)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0038_count_games_begun"),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="failures",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="game",
            name="called_off_because",
            field=models.CharField(
                blank=True,
                choices=[
                    ("cancelled", "Cancelled"),
                    ("host-gone", "Host Gone"),
                    ("no-guests", "Nobody left to wait for"),
                    ("expired", "Expired"),
                ],
                max_length=9,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(help_text="The code of a `NoticeKind`.", max_length=30),
        ),
        migrations.RunPython(move_failures, migrations.RunPython.noop),
        migrations.RemoveField(
            model_name="inbox",
            name="failures",
        ),
    ]
