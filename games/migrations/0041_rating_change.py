from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0040_fill_in_standings"),
    ]

    operations = [
        migrations.AlterField(
            model_name="monthofplay",
            name="figures",
            field=models.JSONField(default=dict, help_text="Counts, by `Figure`."),
        ),
        migrations.AddField(
            model_name="seat",
            name="rating_change",
            field=models.SmallIntegerField(blank=True, help_text="When it was rated.", null=True),
        ),
    ]
