from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0032_leavers")]

    operations = [
        migrations.RemoveIndex(model_name="run", name="daily_ranking"),
        migrations.RenameField(model_name="run", old_name="began_as_guest", new_name="unranked"),
        migrations.AlterField(
            model_name="run",
            name="unranked",
            field=models.BooleanField(
                default=False,
                help_text="Its player has no name, or had none when its date closed.",
            ),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                fields=["date", "extra_time", "unranked", "score"], name="daily_ranking"
            ),
        ),
    ]
