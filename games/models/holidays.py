from django.conf import settings
from django.db import models


class Holiday(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holidays")
    began_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Holiday from {self.began_at} to {self.ends_at}"
