from django.conf import settings
from django.db import models


class MonthOfPlay(models.Model):
    """A player's figures, from the games that ended in one month (UTC). It is the sum of what
    those seats have as `counted`."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="months", db_index=False
    )
    month = models.DateField(help_text="Its first day.")
    figures = models.JSONField(default=dict, help_text="Counts, by `progress.figures.Figure`.")

    class Meta:
        verbose_name_plural = "months of play"
        constraints = [models.UniqueConstraint(fields=["user", "month"], name="one_row_a_month")]

    def __str__(self) -> str:
        return f"{self.user} in {self.month:%Y-%m}"
