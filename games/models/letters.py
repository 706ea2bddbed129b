from django.conf import settings
from django.db import models
from django.utils import timezone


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
