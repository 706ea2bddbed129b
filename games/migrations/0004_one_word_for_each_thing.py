from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0003_fill_in_from_1_1")]

    operations = [
        migrations.RenameModel("Turn", "TurnReminder"),
        migrations.RenameField("game", "pack", "deck_size"),
        migrations.RemoveConstraint("inbox", "one_inbox_a_channel"),
        migrations.RenameField("inbox", "channel", "medium"),
        migrations.AddConstraint(
            "inbox", models.UniqueConstraint(fields=("user", "medium"), name="one_inbox_a_medium")
        ),
        migrations.RemoveIndex("notice", "notice_due"),
        migrations.RenameField("notice", "channel", "medium"),
        migrations.AddIndex("notice", models.Index(fields=["medium", "due_at"], name="notice_due")),
    ]
