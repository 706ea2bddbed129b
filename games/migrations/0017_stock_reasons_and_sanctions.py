import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_fill_in_stock_remarks_and_names"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Sanction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stock_reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("slip", "A slip is a mistake like any other, so the call stands."),
                            (
                                "connection",
                                "The log does not show that the connection caused this, so the call stands.",
                            ),
                            (
                                "ruled_rightly",
                                "The replay bears the ruling out, so the call stands.",
                            ),
                            (
                                "struck",
                                "The call is struck: what happened was out of the player's hands.",
                            ),
                            ("unfair_game", "This game was not a fair one, so it has no result."),
                            (
                                "nothing_found",
                                "A moderator has looked, and found nothing against the site's rules.",
                            ),
                            ("agreed", "A moderator has looked, and agrees with the report."),
                            ("bad_words", "These words have no place at the table."),
                            ("bad_name", "That name has no place on this site."),
                            ("bad_circle", "This circle broke the site's rules."),
                        ],
                        max_length=13,
                    ),
                ),
                (
                    "reason",
                    models.TextField(
                        blank=True, help_text="As typed. Empty if it is a stock reason."
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("suspend", "Suspend"),
                            ("lift", "Lift suspension"),
                            ("rename", "Force a new name"),
                            ("forbid", "Forbid a former name"),
                        ],
                        max_length=7,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-id"],
                "default_permissions": [],
            },
        ),
        migrations.RemoveConstraint(
            model_name="dispute",
            name="a_ruling_has_a_reason",
        ),
        migrations.AddField(
            model_name="dispute",
            name="stock_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("slip", "A slip is a mistake like any other, so the call stands."),
                    (
                        "connection",
                        "The log does not show that the connection caused this, so the call stands.",
                    ),
                    ("ruled_rightly", "The replay bears the ruling out, so the call stands."),
                    ("struck", "The call is struck: what happened was out of the player's hands."),
                    ("unfair_game", "This game was not a fair one, so it has no result."),
                    (
                        "nothing_found",
                        "A moderator has looked, and found nothing against the site's rules.",
                    ),
                    ("agreed", "A moderator has looked, and agrees with the report."),
                    ("bad_words", "These words have no place at the table."),
                    ("bad_name", "That name has no place on this site."),
                    ("bad_circle", "This circle broke the site's rules."),
                ],
                max_length=13,
            ),
        ),
        migrations.AlterField(
            model_name="dispute",
            name="reason",
            field=models.TextField(
                blank=True, help_text="As typed. Empty if it is a stock reason."
            ),
        ),
        migrations.AddConstraint(
            model_name="dispute",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("ruling", ""),
                    models.Q(("reason", ""), ("stock_reason", ""), _negated=True),
                    _connector="OR",
                ),
                name="a_ruling_has_a_reason",
            ),
        ),
        migrations.AddField(
            model_name="sanction",
            name="moderator",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="sanction",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="sanctions",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
