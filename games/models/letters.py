from django.conf import settings
from django.db import models
from django.utils import timezone


class Letter(models.Model):
    """An account mail, such as a password reset. It holds a secret link, so none is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="letters")
    to = models.EmailField()
    subject = models.TextField()
    text = models.TextField()
    html = models.TextField(blank=True)
    confirms = models.BooleanField(default=False, help_text="It asks to confirm its address.")
    written_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    failures = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.subject
