"""The log of a game's moves."""

from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.rules.actions import Action, read_action

from .daily import first_open_date
from .game import Game
from .seats import Seat


class Actor(models.TextChoices):
    """Who really made a move."""

    PLAYER = "player", "the player"
    BOT = "bot", "a bot"
    STAND_IN = "stand-in", "a stand-in"
    CLOCK = "clock", "the clock"
    MODERATOR = "moderator", "a moderator"
    SITE = "site", "the site"  # the last lift, when it can only end the game

    @property
    def byline(self) -> str:
        """What the replay says under a move. The labels above are for the desk."""
        return {
            Actor.PLAYER: _("by the player"),
            Actor.BOT: _("by a bot"),
            Actor.STAND_IN: _("by a stand-in"),
            Actor.CLOCK: _("by the clock"),
            Actor.MODERATOR: _("by a moderator"),
            Actor.SITE: _("by the site"),
        }[self]


class MoveQuerySet(models.QuerySet["Move"]):
    def unveiled(self) -> Self:
        return self.filter(Q(game__veiled_from=None) | Q(number__lt=F("game__veiled_from")))

    def unsealed(self) -> Self:
        return self.exclude(game__daily__gte=first_open_date())

    def made_by(self, seat: Seat) -> Self:
        """Those made by the seat's player in person, and not by the clock or a stand-in."""
        return self.filter(actor=Actor.PLAYER, written__seat=seat.number)


class Move(models.Model):
    """One action of a game. Moves are only ever appended."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="moves", db_index=False)
    number = models.PositiveSmallIntegerField()
    written = models.JSONField("action", help_text="As in the game record.")
    actor = models.CharField(max_length=9, choices=Actor)
    at = models.DateTimeField(default=timezone.now)
    # Evidence for a dispute. Both are null unless the move was made against a count of seconds.
    deadline = models.DateTimeField(null=True, blank=True)
    arrived_at = models.DateTimeField(
        null=True,
        blank=True,
        help_text="Of its tap or, for the clock, of the late one.",
    )

    objects = MoveQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_move_a_number")]

    def __str__(self) -> str:
        return f"Move {self.number} of {self.game_id}"

    @property
    def action(self) -> Action:
        return read_action(self.written)
