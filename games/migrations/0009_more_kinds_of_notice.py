import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_fill_in_ratings_and_talk"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="about",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                help_text="The other player that it tells of.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("ready", "Table ready"),
                    ("deadline", "Deadline"),
                    ("turn", "Turn"),
                    ("forfeit", "Game forfeited"),
                    ("stand-in", "Stand-in seated"),
                    ("zouaved", "Zouaved"),
                    ("ruling", "Ruling"),
                    ("dispute", "Dispute"),
                    ("invited", "Invited"),
                    ("removed", "Removed"),
                    ("called-off", "Table called off"),
                    ("declined", "Declined"),
                    ("began", "Began"),
                    ("ended", "Ended"),
                    ("sat-out", "No longer dealt in"),
                    ("circle", "Invited to a circle"),
                    ("expelled", "Removed from a circle"),
                    ("closed", "Circle closed"),
                    ("organiser", "Made organiser"),
                    ("not-dealt", "Round not dealt"),
                    ("left-out", "Round left members out"),
                    ("unnamed", "Circle's name taken away"),
                    ("renamed", "Renamed"),
                    ("reinstated", "Reinstated"),
                    ("daily", "Today's deal"),
                    ("case", "Case"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="medium",
            field=models.CharField(
                choices=[("mail", "Mail"), ("push", "Push"), ("site", "On the site")], max_length=4
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="version",
            field=models.PositiveIntegerField(
                help_text="The game's, or the circle's count of rounds, just after the event."
            ),
        ),
    ]
