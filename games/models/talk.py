"""What players say to each other, and the blocks that keep it from them."""

from collections.abc import Collection
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .circles import Circle
from .game import Game

MAX_MESSAGE_LENGTH = 280


class Remark(models.TextChoices):
    """What a player can say with one tap."""

    BRAVO = "bravo", _("Bravo!")
    SACREBLEU = "sacrebleu", _("Sacrebleu!")
    EN_GARDE = "en-garde", _("En garde!")
    WELL_SPOTTED = "well-spotted", _("Well spotted, mon ami.")
    SCOUNDREL = "scoundrel", _("You scoundrel!")


class MessageQuerySet(models.QuerySet["Message"]):
    def unread(self, user_id: int, read_up_to: int | F) -> Self:
        blocked = Block.objects.filter(blocker=user_id).values("blocked")
        news = self.filter(pk__gt=read_up_to, hidden=False)
        return news.exclude(author=user_id).exclude(author__in=blocked)


class Message(models.Model):
    """Something said at a table or in a circle: a typed text, or a stock remark."""

    game = models.ForeignKey(Game, models.PROTECT, null=True, blank=True, related_name="messages")
    circle = models.ForeignKey(
        Circle, models.PROTECT, null=True, blank=True, related_name="messages"
    )
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="messages")
    text = models.CharField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    remark = models.CharField(max_length=12, choices=Remark, blank=True)
    at = models.DateTimeField(default=timezone.now)
    hidden = models.BooleanField(default=False, help_text="By a moderator.")

    objects = MessageQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(game__isnull=True) ^ Q(circle__isnull=True), name="said_in_one_place"
            )
        ]

    def __str__(self) -> str:
        return f"Message {self.pk} by {self.author}"

    @property
    def text_shown(self) -> str:
        return self.get_remark_display() if self.remark else self.text


class BlockQuerySet(models.QuerySet["Block"]):
    def avoided_by(self, user_id: int) -> set[int]:
        """Everyone who has a block with this player, whichever of them made it."""
        pairs = self.filter(Q(blocker=user_id) | Q(blocked=user_id))
        return set().union(*pairs.values_list("blocker", "blocked")) - {user_id}

    def between(self, user_id: int, others: Collection[int]) -> Self:
        """The blocks between this player and the others, whichever side made them."""
        return self.filter(
            Q(blocker=user_id, blocked__in=others) | Q(blocker__in=others, blocked=user_id)
        )


class Block(models.Model):
    blocker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    objects = BlockQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_a_pair"),
            models.CheckConstraint(condition=~Q(blocker=F("blocked")), name="nobody_blocks_self"),
        ]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"
