"""The site's own rows: the host's words, the heartbeat, its servers and its outages."""

from django.db import models
from django.utils import timezone


class House(models.Model):
    """One row: what the site's host has to say to its players."""

    contact = models.CharField(
        max_length=200, blank=True, help_text="How to reach you. Anyone can read it."
    )
    house_rules = models.TextField(max_length=5000, blank=True)
    banner = models.CharField(
        max_length=200, blank=True, help_text="Shown above every page but the lessons."
    )
    banner_until = models.DateField("banner's last day", null=True, blank=True, help_text="In UTC.")
    listing_needs_address = models.BooleanField(
        "only players with a confirmed address can list a table",
        default=False,
        help_text="It has no effect while the site sends no mail.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "banner and about"
        default_permissions = ["change"]

    def __str__(self) -> str:
        return "Banner and about"

    @classmethod
    def read(cls) -> "House":
        return cls.objects.first() or cls(pk=1)

    @property
    def current_banner(self) -> str:
        is_up = self.banner_until is not None and timezone.localdate() <= self.banner_until
        return self.banner if is_up else ""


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
