"""A circle's seasons, and what each of their tables gives its players."""

from operator import attrgetter
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import F
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from zouave_site.accounts.models import User

from .circles import Circle
from .game import Game, GameQuerySet, new_game_id
from .seats import Seat, SeatQuerySet


class SeasonQuerySet(models.QuerySet["Season"]):
    def under_way(self) -> Self:
        """A circle has two at most: one may begin while the last is being decided."""
        return self.filter(closes_at__isnull=False)


class Season(models.Model):
    """Some rounds and perhaps a final, which end with a champion.

    One numbered 0 is from before the circle had seasons, and gives no points: a month on its roll,
    or the round that it was playing then."""

    class Stage(models.TextChoices):
        ROUNDS = "rounds"
        FINAL = "final"
        OVER = "over"

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="seasons")
    number = models.PositiveIntegerField()
    month = models.DateField(null=True, blank=True)
    token = models.CharField(
        max_length=16, unique=True, default=new_game_id, help_text="Its address, and its lots."
    )
    length = models.PositiveSmallIntegerField(help_text="In rounds.")
    dealt = models.PositiveSmallIntegerField(default=0, help_text="Of those rounds.")
    stage = models.CharField(max_length=6, choices=Stage, default=Stage.ROUNDS)
    closes_at = models.DateTimeField(null=True, blank=True, help_text="The stage, at the latest.")
    warned = models.JSONField(default=list, blank=True, help_text="Who was told of that date.")
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    champions = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="titles", blank=True)

    objects = SeasonQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        if self.month:
            return date_format(self.month, "YEAR_MONTH_FORMAT")
        return _("Season %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("crowning", args=[self.token])

    @property
    def is_over(self) -> bool:
        return self.stage == self.Stage.OVER

    @property
    def is_in_its_final(self) -> bool:
        return self.stage == self.Stage.FINAL

    @property
    def is_all_dealt(self) -> bool:
        return self.dealt == self.length

    @property
    def champions_in_order(self) -> list[User]:
        return sorted(self.champions.all(), key=attrgetter("pk"))  # here, to use a prefetch

    def games_that_count(self) -> GameQuerySet:
        games = Game.objects.filter(season=self, is_for_fun=False)
        return games.filter(round__isnull=self.is_in_its_final)

    def seats_in_play(self) -> SeatQuerySet:
        return Seat.objects.filter(game__in=self.games_that_count(), ended_at=None)

    def awaited(self) -> SeatQuerySet:
        """The seats that it is waiting for."""
        return self.seats_in_play().filter(number=F("game__awaited"), stand_in=False)


class Score(models.Model):
    """What one table of a season gives one player. It is kept apart from the game's own result,
    since a game can outlast its season, and a closed season stands."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="scores")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", help_text="Its first deal.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="scores")
    points = models.FloatField(null=True, blank=True, help_text="In halves. Empty until it ends.")
    won = models.BooleanField(default=False)
    played = models.BooleanField(default=True, help_text="It was neither missed nor void.")

    def __str__(self) -> str:
        return f"{self.user} at {self.game_id}"
