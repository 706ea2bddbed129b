from datetime import UTC, datetime, timedelta

from django.utils import timezone

from games.models import Heartbeat
from games.play import clock

BEGINNING = datetime(2031, 3, 1, 12, tzinfo=UTC)


def do_what_is_due():
    """As a server's clock would, within moments."""
    while clock.tick():
        pass


class Time:
    """A controlled clock, which stands still until it is told to move."""

    def __init__(self, traveller):
        self.traveller = traveller
        clock.tick()

    def passes(self, **length):
        """Time goes by with the server up, and then the clock does what is due."""
        self.traveller.shift(timedelta(**length))
        Heartbeat.objects.update(at=timezone.now())
        do_what_is_due()

    def passes_with_the_site_down(self, **length):
        self.traveller.shift(timedelta(**length))
        do_what_is_due()
