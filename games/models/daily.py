"""Each date's deal, and the players' runs at it."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

DAY = timedelta(days=1)
# From a date's start in UTC to its end in the last time zone, twelve hours behind.
DATE_LASTS = timedelta(hours=36)


def ends_everywhere(day: date) -> datetime:
    return datetime.combine(day, time(), UTC) + DATE_LASTS


def first_open_date() -> date:
    """The earliest date that has not ended everywhere."""
    return (timezone.now() - DATE_LASTS).date() + DAY


class DailyDeal(models.Model):
    """One date's deal. All but the date is secret."""

    date = models.DateField(primary_key=True)
    seed = models.CharField(max_length=32, help_text="Of the bots' dice.")
    deck = models.CharField(max_length=200)

    def __str__(self) -> str:
        return f"The deal of {self.date}"


class RunQuerySet(models.QuerySet["Run"]):
    def finished(self) -> Self:
        return self.filter(score__isnull=False)

    def played(self) -> Self:
        """Those in which the player has placed a card."""
        return self.filter(game__seats__has_played=True)

    def shared(self) -> Self:
        """The runs whose links work."""
        shared = self.finished().filter(share_token__isnull=False, user__is_active=True)
        return shared.select_related("user", "game")

    def rank(self) -> None:
        """Rank the runs of a player who now has a name. A date that has closed keeps its
        ranking."""
        self.filter(date__gte=first_open_date()).update(unranked=False)

    def streak(self, day: date) -> int:
        """Of one player's runs: how many dates in a row have a finished one, ending on this date or
        the day before."""
        dates = self.finished().filter(date__lte=day).order_by("-date")
        count, expected = 0, (day, day - DAY)
        for finished in dates.values_list("date", flat=True).iterator(chunk_size=100):
            if finished not in expected:
                break
            count, expected = count + 1, (finished - DAY, finished - DAY)
        return count


class Run(models.Model):
    """One player's try at a date's deal. It has a score once it is finished."""

    SEAT = 0  # the number of its player's

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="runs", db_index=False
    )
    date = models.DateField()
    game = models.OneToOneField("Game", models.PROTECT, related_name="run")
    extra_time = models.BooleanField(default=False, help_text="At any point of the run.")
    unranked = models.BooleanField(
        default=False, help_text="Its player has no name, or had none when its date closed."
    )
    share_token = models.CharField(
        max_length=16, null=True, blank=True, unique=True, help_text="Once its player shares it."
    )
    challenge = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The shared run whose link led to this one.",
    )
    faults = models.PositiveSmallIntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    seconds = models.PositiveIntegerField(null=True, blank=True, help_text="Of thinking.")
    score = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="Those three in one number, to rank by. Lower is better."
    )

    objects = RunQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["date", "extra_time", "unranked", "score"], name="daily_ranking")
        ]
        constraints = [models.UniqueConstraint(fields=["user", "date"], name="one_try_a_date")]

    def __str__(self) -> str:
        return f"{self.user} on {self.date}"

    def get_absolute_url(self) -> str:
        return reverse("daily", args=[self.date])

    @property
    def is_finished(self) -> bool:
        return self.score is not None

    @property
    def time_shown(self) -> str:
        minutes, seconds = divmod(self.seconds or 0, 60)
        return f"{minutes}:{seconds:02}"


class DailyReminder(models.Model):
    """A player's wish to be told of each day's deal."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"The daily reminder of {self.user}"
