from datetime import timedelta

from django.utils import timezone

from games.jobs import clock
from games.models import Heartbeat


class Time:
    """A controlled clock, which stands still until it is told to move."""

    def __init__(self, traveller):
        self.traveller = traveller
        clock.tick()

    def passes(self, **length):
        """Time goes by with the server up, and then the clock does what is due."""
        self.traveller.shift(timedelta(**length))
        Heartbeat.objects.update(at=timezone.now())
        clock.tick()

    def passes_with_the_site_down(self, **length):
        self.traveller.shift(timedelta(**length))
        clock.tick()
