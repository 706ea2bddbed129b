from django.db import models

from .game import Game

MAX_SEATS = 5


class Match(models.Model):
    """Ties three games that were dealt together. Its id is that of the first, which was their
    waiting table, and holds their talk and their rematch. Players know it only as a game."""

    first_deal = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    ended_with = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The number of the deal that was the last to end."
    )

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"The match of {self.pk}"
