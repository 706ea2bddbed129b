from django.db import models


class Heartbeat(models.Model):
    """One row, shared by all servers: when the clock last ran."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Heartbeat at {self.at}"


class Outage(models.Model):
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Outage from {self.began_at} to {self.ended_at}"
