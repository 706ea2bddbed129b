"""How far the site's servers have got in answering taps. The clock stays behind the last of them.

With several, each writes that time to a row, and one that is silent or far behind is left out. A
site without Redis has one server, which needs no row."""

import secrets
import threading
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Min
from django.utils import timezone

from games.models import Server
from zouave_site.server import arrivals

GIVEN_UP_AFTER = timedelta(seconds=10)  # of silence, which then counts as an outage
HUNG_AFTER = timedelta(minutes=1)  # with a tap unanswered, which no page waits so long for
NAME = secrets.token_hex(8)

_reporting = threading.Lock()


def answered_until() -> datetime:
    """The time before which every tap that reached any server has been answered."""
    own = arrivals.here.answered_until()
    if not settings.REDIS_URL:
        return own
    now = timezone.now()
    others = Server.objects.exclude(name=NAME).filter(
        heard_at__gt=now - GIVEN_UP_AFTER, answered_until__gt=now - HUNG_AFTER
    )
    return min(own, others.aggregate(until=Min("answered_until"))["until"] or own)


def report() -> None:
    if settings.REDIS_URL:
        with _reporting:
            state = {"answered_until": arrivals.here.answered_until(), "heard_at": timezone.now()}
            if not Server.objects.filter(name=NAME).update(**state):
                Server.objects.filter(heard_at__lte=timezone.now() - GIVEN_UP_AFTER).delete()
                Server.objects.create(name=NAME, **state)


def retire() -> None:
    """Spare the others their wait for a server that has stopped with no tap unanswered."""
    if settings.REDIS_URL:
        _reporting.acquire()  # and never released, so that no last report brings the row back
        with suppress(DatabaseError):  # then they wait
            Server.objects.filter(name=NAME).delete()
