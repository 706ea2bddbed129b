from django.conf import settings
from django.db import models


class Rating(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField(help_text="The figure that players see.")
    games = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["-points", "user"], name="leaderboard")]

    def __str__(self) -> str:
        return str(self.points)


class Ladder(models.Model):
    """One row, shared by all servers. Ratings are worked out with no lock held, and saved only
    if its revision has not moved meanwhile."""

    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Ladder revision {self.revision}"
