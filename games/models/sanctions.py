from django.conf import settings
from django.db import models
from django.utils import timezone

from .reasons import Reasoned


class Sanction(Reasoned):
    """What a moderator did to a player's account or name. Only the desk shows the kinds' labels."""

    class Kind(models.TextChoices):
        SUSPEND = "suspend", "Suspend"
        LIFT = "lift", "Lift suspension"
        RENAME = "rename", "Force a new name"
        FORBID = "forbid", "Forbid a former name"

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="sanctions")
    moderator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=7, choices=Kind)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.reason_at_the_desk}"
