"""An evening of games in one room, and its shared screens."""

from datetime import timedelta

from django.db import models
from django.db.models import F
from django.utils import timezone

from .game import Game, new_game_id

LINGERS_FOR = timedelta(hours=1)  # after its last game


class Evening(models.Model):
    """A game in one room, and its rematches. It keeps their screens, and ties them for a score."""

    circle = models.ForeignKey(
        "Circle",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="evenings",
        help_text="Whose fez is at stake. Its games are not the circle's, and are in no standings.",
    )
    code = models.CharField(
        max_length=6, null=True, blank=True, unique=True, help_text="For the next screen to type."
    )
    code_ends_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Evening {self.pk}"

    @property
    def live_code(self) -> str:
        return (
            self.code
            if self.code and self.code_ends_at and self.code_ends_at > timezone.now()
            else ""
        )

    def latest_game(self) -> Game:
        """What its screens show: the one that is not over, or else the last that was played."""
        unended_first = F("ended_at").desc(nulls_first=True)
        played_first = models.Case(
            models.When(started_at=None, ended_at__isnull=False, then=1), default=0
        )
        return self.games.order_by(played_first, unended_first)[0]

    @property
    def is_over(self) -> bool:
        return self.is_over_after(self.latest_game())

    @staticmethod
    def is_over_after(game: Game) -> bool:
        return game.ended_at is not None and game.ended_at + LINGERS_FOR <= timezone.now()


class Screen(models.Model):
    """A browser that shows an evening's table to the room. It needs no account."""

    evening = models.ForeignKey(Evening, models.CASCADE, related_name="screens")
    key = models.CharField(max_length=16, unique=True, default=new_game_id, help_text="Its cookie.")
    language = models.CharField(max_length=12, default="en")
    added_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Screen {self.pk} of evening {self.evening_id}"
