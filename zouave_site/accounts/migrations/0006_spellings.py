from django.db import migrations, models

ROUGH = "It was made when shapes were rough, and is compared that way."


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_chosen_time_zone")]

    operations = [
        migrations.AddField(
            model_name="name",
            name="spelling",
            field=models.CharField(db_index=True, default="", max_length=72),
            preserve_default=False,
        ),
        # Every digest so far is rough, and no later one is.
        migrations.AddField(
            model_name="retiredname",
            name="rough",
            field=models.BooleanField(default=True, help_text=ROUGH),
        ),
        migrations.AlterField(
            model_name="retiredname",
            name="rough",
            field=models.BooleanField(default=False, help_text=ROUGH),
        ),
    ]
