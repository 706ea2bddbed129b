"""What waits to be told to players, and where they can be reached."""

from typing import Self

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.db.models import Exists, OuterRef, Subquery
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .circles import Circle
from .game import Game
from .moderation import Dispute
from .moves import Actor, Move
from .seasons import Season
from .seats import seats_with_users


class Medium(models.TextChoices):
    """A way of sending, which can fail and which a player can turn off."""

    MAIL = "mail"
    PUSH = "push"


class Frequency(models.TextChoices):
    AT_ONCE = "at_once", _("At once")
    DIGEST = "digest", _("A daily digest")
    NEVER = "never", _("Never")


class NoticeQuerySet(models.QuerySet["Notice"]):
    def with_subjects(self) -> Self:
        """These notices with all that they tell of, in a few queries."""
        seat = Cast(KT("written__seat"), models.IntegerField())
        moves = Move.objects.filter(game=OuterRef("game"), number__gte=OuterRef("version") - 1)
        own = moves.filter(
            actor=Actor.PLAYER, game__seats__user=OuterRef("user"), game__seats__number=seat
        )
        annotated: Self = self.annotate(
            mover=Subquery(moves.order_by("number").values(seat=seat)[:1]),
            was_acted_on=Exists(own),
        )
        return annotated.select_related(
            *("game__host", "game__match", "game__evening__circle"),
            *("case__raised_by", "circle__organiser", "season", "about"),
        ).prefetch_related(
            seats_with_users("game__seats"),
            seats_with_users("game__match__deals__seats"),
            "season__champions",
        )


class Notice(models.Model):
    """Something to tell a player. It is put into words when it is sent or shown, and deleted once
    it has been sent or seen."""

    ON_SITE = "site"  # in place of a medium: it waits on the player's home page

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    medium = models.CharField(max_length=4, choices=[*Medium.choices, (ON_SITE, "On the site")])
    kind = models.CharField(max_length=30, help_text="The code of a `NoticeKind`.")
    game = models.ForeignKey(
        Game, models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    version = models.PositiveIntegerField(
        help_text="The game's, or the circle's count of rounds, just after the event."
    )
    circle = models.ForeignKey(
        Circle, models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    season = models.ForeignKey(
        Season, models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    case = models.ForeignKey(
        Dispute, models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    about = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="The other player that it tells of.",
    )
    ready_at = models.DateTimeField(help_text="When the player has had time to see for themselves.")
    due_at = models.DateTimeField(help_text="When the sender looks next.")
    failures = models.PositiveIntegerField(default=0)
    pushed_to = models.JSONField(default=list, blank=True, help_text="Devices that a retry skips.")

    # From `with_subjects`.
    mover: int | None  # the seat that made the move just before it
    was_acted_on: bool  # its player made that move, or one since

    objects = NoticeQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["medium", "due_at"], name="notice_due")]

    def __str__(self) -> str:
        return f"The {self.kind} notice for {self.user}"

    @property
    def subject(self) -> dict[str, object]:
        """What it tells of, as a filter. The same thing in a match's deals is one piece of news."""
        if self.game and self.game.match_id and not self.case_id:
            return {"kind": self.kind, "game__match": self.game.match_id, "about": self.about_id}
        return {
            "kind": self.kind,
            "game": self.game_id,
            "circle": self.circle_id,
            "season": self.season_id,
            "case": self.case_id,
            "about": self.about_id,
        }

    @property
    def is_on_site(self) -> bool:
        return self.medium == self.ON_SITE


class TurnReminder(models.Model):
    """The latest turn of a person at a slow table, from which its notices follow. Each turn
    overwrites the last, so a brisk game leaves nothing behind to send or to sweep up."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    number = models.PositiveSmallIntegerField(help_text="The seat to play.")
    version = models.PositiveIntegerField(help_text="The game's, when the turn began.")
    announced = models.BooleanField(default=False)
    warned = models.BooleanField(default=False, help_text="Of the deadline.")
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"The turn of seat {self.number} in {self.game_id}"


class Inbox(models.Model):
    """How a player hears by one medium. A player who has none hears at once."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="inboxes", db_index=False
    )
    medium = models.CharField(max_length=4, choices=Medium)
    frequency = models.CharField(max_length=7, choices=Frequency, default=Frequency.AT_ONCE)
    turn_mailed_at = models.DateTimeField(null=True, blank=True)
    taken_until = models.DateTimeField(null=True, blank=True, help_text="By a server that sends.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "medium"], name="one_inbox_a_medium")
        ]

    def __str__(self) -> str:
        return f"{self.user} by {self.medium}"


class Device(models.Model):
    """A browser's push subscription. It ends with the sign-in that made it, so that whoever uses
    the browser next does not get this player's news."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    session = models.OneToOneField(Session, models.CASCADE, related_name="+")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    added_at = models.DateTimeField(default=timezone.now)
    refusals = models.PositiveSmallIntegerField(default=0, help_text="Pushes refused in a row.")

    def __str__(self) -> str:
        return f"A device of {self.user}"


class Failure(models.Model):
    """The last time that a message could not be sent by one medium."""

    medium = models.CharField(max_length=4, choices=Medium, primary_key=True)
    at = models.DateTimeField()
    error = models.CharField(max_length=200)
    mended = models.BooleanField(default=False, help_text="A message has gone since.")

    def __str__(self) -> str:
        return self.error


class Letter(models.Model):
    """An account mail, such as a password reset. It holds a secret link, so none is kept."""

    class Kind(models.TextChoices):
        RESET = "reset", "A link to reset the password"
        CODE = "code", "A sign-in code"
        CONFIRMATION = "confirmation", "A link to confirm the address"
        FAREWELL = "farewell", "Word that the address is no longer the player's"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="letters")
    to = models.EmailField()
    subject = models.TextField()
    text = models.TextField()
    html = models.TextField(blank=True)
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.RESET)
    written_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    failures = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.subject
