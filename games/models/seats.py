"""Who sits at a table, or is invited to it."""

from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import F, Prefetch, Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from zouave_site.accounts import names

from .game import Game
from .kinds import ON_RECORD

LAPSES_ALLOWED = 3
BOT_COUNT = len(names.BOTS)
IS_AWAITED = Q(number=F("game__awaited"), left=False)
HAS_RESULT = Q(final_place__isnull=False)
TO_COUNT = Q(count_at__isnull=False)


class Strength(models.TextChoices):
    RECRUIT = "recruit", pgettext_lazy("bot strength", "Recruit")
    CORPORAL = "corporal", pgettext_lazy("bot strength", "Corporal")
    VETERAN = "veteran", pgettext_lazy("bot strength", "Veteran")


class Setback(models.TextChoices):
    """What time has cost a player. Their table says so until their next tap."""

    CARD = "card", gettext_lazy("Your time ran out, so the clock laid your card down.")
    LOOK = "look", gettext_lazy("Your look ran out.")
    STALL = (
        "stall",
        gettext_lazy("The site stalled during your look, so you can watch that turn again."),
    )


class Fate(models.TextChoices):
    WON = "won"
    ZOUAVED = "zouaved"


class SeatQuerySet(models.QuerySet["Seat"]):
    def on_record(self) -> Self:
        """The seats that count in a player's lists and totals."""
        return self.filter(ON_RECORD)

    def with_a_result(self) -> Self:
        """One for each player of each whole game that has a result."""
        return self.filter(HAS_RESULT)

    def count_games(self) -> int:
        """How many games these are at, with a match as one."""
        return self.values(first_deal=Coalesce("game__match", "game")).order_by().distinct().count()


class Seat(models.Model):
    game = models.ForeignKey(Game, models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(null=True, blank=True)  # drawn when the game begins
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="seats",
        db_index=False,
    )
    bot_name = models.CharField(max_length=24, blank=True)  # one of `names.BOTS`, with no title
    strength = models.CharField(max_length=8, choices=Strength, blank=True)

    lapses = models.PositiveSmallIntegerField(default=0, help_text="Turns in a row that ran out.")
    stand_in = models.BooleanField(default=False, help_text="Its player has left, or is away.")
    left = models.BooleanField(default=False)
    must_leave = models.BooleanField(
        default=False, help_text="Its player was deleted or suspended, so the clock takes them out."
    )
    has_played = models.BooleanField(
        default=False, help_text="Has placed a card in person, in any deal of its game."
    )
    setback = models.CharField(max_length=5, choices=Setback, blank=True)
    answer_at = models.PositiveIntegerField(
        null=True,
        blank=True,
        help_text="The version after a turn whose answer its player is shown.",
    )

    seen_version = models.PositiveIntegerField(null=True, blank=True)
    recap_from = models.PositiveIntegerField(
        null=True, blank=True, help_text="The version from which its player last had to catch up."
    )
    seen_at = models.DateTimeField(null=True, blank=True)
    read_up_to = models.PositiveBigIntegerField(default=0, help_text="The id of a message.")
    watching_until = models.DateTimeField(null=True, blank=True)

    # Copied when the game ends, so that a player's lists never search the games.
    ended_at = models.DateTimeField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="In this deal.")
    right_calls = models.PositiveSmallIntegerField(default=0)
    false_calls = models.PositiveSmallIntegerField(default=0)
    times_zouaved = models.PositiveSmallIntegerField(default=0)

    # The whole game's `Result`. Of a match's seats, only those of the deal that ended it have one.
    final_place = models.PositiveSmallIntegerField(null=True, blank=True)
    fate = models.CharField(max_length=7, choices=Fate, blank=True)
    points = models.PositiveSmallIntegerField(default=0)
    most_points = models.PositiveSmallIntegerField(default=0, help_text="That it could have had.")
    rating_change = models.SmallIntegerField(null=True, blank=True, help_text="When it was rated.")
    count_at = models.DateTimeField(
        null=True, blank=True, help_text="When its game is due to be counted, or counted again."
    )
    counted = models.JSONField(
        null=True, blank=True, help_text="What it has added to its player's month."
    )

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["number", "id"]
        indexes = [
            models.Index(fields=["user", "ended_at"], name="seat_by_player"),
            models.Index(
                fields=["user", "game", "final_place"], name="seat_result", condition=HAS_RESULT
            ),
            models.Index(fields=["count_at"], name="seat_to_count", condition=TO_COUNT),
            models.Index(fields=["user"], name="seat_to_count_by_player", condition=TO_COUNT),
        ]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_a_player"),
            models.CheckConstraint(
                condition=Q(user__isnull=True) ^ Q(bot_name=""), name="a_person_or_a_bot"
            ),
        ]

    def __str__(self) -> str:
        return str(self.user or self.name)

    @classmethod
    def for_bot(cls, number: int, strength: str, **fields: Any) -> Self:
        """An unsaved seat for one of the bots, which are numbered from 0 to `BOT_COUNT` - 1."""
        return cls(bot_name=names.BOTS[number], strength=strength, **fields)

    def note_setback(self, setback: str) -> None:
        if self.setback != setback:
            self.setback = setback
            self.save(update_fields=["setback"])

    def note_answer(self, version: int | None) -> None:
        if self.answer_at != version and not self.is_bot:
            self.answer_at = version
            self.save(update_fields=["answer_at"])

    @property
    def name(self) -> str:
        if self.user:
            return self.user.name_shown
        # Translators: A bot's title, such as "Bot Amélie".
        return _("Bot %(name)s") % {"name": self.bot_name}

    @property
    def portrait(self) -> str:
        """Its id in static/img/art.svg."""
        return f"portrait-{self.user.portrait_shown}" if self.user else f"bot-{self.bot_number}"

    @property
    def bot_number(self) -> int | None:
        return names.BOTS.index(self.bot_name) if self.is_bot else None

    @property
    def occupant(self) -> tuple[int | None, str]:
        """What identifies a person or a bot from one game to the next."""
        return self.user_id, self.bot_name

    def belongs_to(self, user_id: int | None) -> bool:
        return user_id is not None and self.user_id == user_id

    def in_every_deal(self) -> SeatQuerySet:
        """This person's seat in each deal of the game."""
        return Seat.objects.filter(game__in=self.game.all_deals(), user=self.user_id or 0)

    def at_first_deal(self) -> "Seat":
        """The same player's seat where their game's talk is."""
        if self.game.deal_number == 1:
            return self
        seats = Seat.objects.select_related("game", "user")
        return seats.get(game=self.game.first_deal_id, user=self.user_id or 0)

    @property
    def is_awaited(self) -> bool:
        return self.number is not None and self.number == self.game.awaited and not self.left

    @property
    def is_bot(self) -> bool:
        return self.user_id is None

    @property
    def is_manned(self) -> bool:
        """Whether a person, and not a bot or a stand-in, takes this seat's turns."""
        return not self.is_bot and not self.stand_in

    @property
    def may_dispute(self) -> bool:
        return self.game.takes_disputes and self.user is not None and not self.user.is_guest

    @property
    def is_out_of_lapses(self) -> bool:
        return self.lapses >= LAPSES_ALLOWED

    @property
    def is_on_last_chance(self) -> bool:
        never_came = self.game.is_strict_about_lapses and not self.has_played
        return self.is_manned and (never_came or self.lapses == LAPSES_ALLOWED - 1)

    @property
    def warning(self) -> str:
        """What it will cost this player to run out of time now, if that is more than a turn."""
        if not (self.game.deadline and self.is_on_last_chance):
            return ""
        if self.game.is_strict_about_lapses:
            return _("Miss this turn, and you forfeit the game.")
        return _("Miss this turn, and a stand-in takes your seat.")

    @property
    def is_watching(self) -> bool:
        return self.watching_until is not None and self.watching_until > timezone.now()


class Drop(models.Model):
    """A moment when a player's connection broke, as opposed to being closed."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="drops")
    at = models.DateTimeField(default=timezone.now, help_text="When the server noticed.")

    def __str__(self) -> str:
        return f"{self.seat} at {self.at}"


class Invitation(models.Model):
    """A seat that a waiting table keeps for a player or, once they are removed, keeps from them."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="invitations", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")
    removed = models.BooleanField(default=False, help_text="By the host.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "user"], name="one_invitation_a_player")
        ]

    def __str__(self) -> str:
        return f"{self.user} at {self.game_id}"


def seats_with_users(lookup: str = "seats") -> "Prefetch[str]":
    """For `prefetch_related`: the seats at this lookup, each with its player."""
    return Prefetch(lookup, Seat.objects.select_related("user"))
