"""What is kept of a player beside their account: holidays, a rating, and monthly figures."""

from django.conf import settings
from django.db import models
from django.utils import timezone

# A rating is provisional until its player has had this many games, and this many rivals.
MIN_GAMES = 10
MIN_RIVALS = 3


class Holiday(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holidays")
    began_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Holiday from {self.began_at} to {self.ends_at}"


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
    if its revision has not moved meanwhile. Searches for an opponent take turns by its lock."""

    revision = models.PositiveIntegerField(default=0)
    is_stale = models.BooleanField(
        default=False, help_text="Every rating is to be worked out anew."
    )

    def __str__(self) -> str:
        return f"Ladder revision {self.revision}"


class MonthOfPlay(models.Model):
    """A player's figures, from the games that ended in one month (UTC). It is the sum of what
    those seats have as `counted`."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="months", db_index=False
    )
    month = models.DateField(help_text="Its first day.")
    figures = models.JSONField(default=dict, help_text="Counts, by `Figure`.")

    class Meta:
        verbose_name_plural = "months of play"
        constraints = [models.UniqueConstraint(fields=["user", "month"], name="one_row_a_month")]

    def __str__(self) -> str:
        return f"{self.user} in {self.month:%Y-%m}"
