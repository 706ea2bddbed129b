from django.conf import settings
from django.db import models


class Game(models.Model):
    version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Game {self.pk}"


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    number = models.PositiveIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    action = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_a_number")]

    def __str__(self) -> str:
        return self.action
