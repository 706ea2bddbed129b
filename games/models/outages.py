from django.db import models


class Heartbeat(models.Model):
    """One row, shared by all servers: the time up to which the clock may act."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Heartbeat at {self.at}"


class Server(models.Model):
    """One of a site's several servers, for as long as it runs."""

    name = models.CharField(max_length=16, primary_key=True)
    answered_until = models.DateTimeField(help_text="Every tap that reached it before this.")
    heard_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Server {self.name}"


class Outage(models.Model):
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Outage from {self.began_at} to {self.ended_at}"
