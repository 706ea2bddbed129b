from django.conf import settings
from django.db import models
from django.utils import timezone

# A rating is provisional until its player has had this many games, and this many rivals.
MIN_GAMES = 10
MIN_RIVALS = 3


class Rating(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField(help_text="The figure that players see.")
    games = models.PositiveIntegerField()
    rivals = models.JSONField(default=list, blank=True, help_text="The ids of the first few.")
    provisional = models.BooleanField(default=True)
    played_at = models.DateTimeField(default=timezone.now, help_text="When its last game ended.")
    history = models.JSONField(
        default=list,
        blank=True,
        help_text="After some of its games: their number, date and points.",
    )

    class Meta:
        indexes = [models.Index(fields=["provisional", "-points", "user"], name="leaders")]

    def __str__(self) -> str:
        return str(self.points)


class Ladder(models.Model):
    """One row, shared by all servers. Ratings are worked out with no lock held, and saved only
    if its revision has not moved meanwhile."""

    revision = models.PositiveIntegerField(default=0)
    is_stale = models.BooleanField(
        default=False, help_text="Every rating is to be worked out anew."
    )

    def __str__(self) -> str:
        return f"Ladder revision {self.revision}"
