"""The work that runs beside the server: every folder's jobs, and the site's housekeeping."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import close_old_connections
from django.utils import timezone

from games.apps import modules
from games.home import sockets
from games.models import Drop
from games.moderation import disputes
from games.notices import push_service
from games.play import outages
from games.players import guests
from games.rooms import screens
from games.table import upkeep
from games.table.publishing import publisher
from zouave_site.storage import deleted_accounts, safety_copies

logger = logging.getLogger(__name__)

# A job does a batch of work, and says whether more is waiting. Each has a thread of its own, so
# that a slow one holds up no clock.
Job = Callable[[], bool]

# By then every dispute that a dropped connection could bear on has been ruled on or has lapsed.
DROPS_KEPT = timedelta(days=30)
REST_AFTER_FAILURE = 2


def tidy_up() -> bool:
    """Clear away what has had its time. Says whether more may be waiting."""
    outages.beat()  # first, so that open cases get back any time that the site was down
    more = disputes.lapse_old_cases()
    SessionStore.clear_expired()
    Drop.objects.filter(seat__ended_at__lt=timezone.now() - DROPS_KEPT).delete()
    screens.end_idle()
    safety_copies.expire()
    deleted_accounts.note()
    return guests.delete_absent() or more


JOBS: list[tuple[Job, float]] = [  # with the seconds that each rests for
    *(job for module in modules("wiring") for job in getattr(module, "JOBS", ())),
    (tidy_up, 60),
]


def get_ready() -> None:
    outages.resume()
    push_service.site_key()  # made on the first start, so that every backup has it


async def run() -> None:
    publisher.start()
    for job, rest in JOBS:
        threading.Thread(target=_repeat, args=(job, rest), name=job.__module__, daemon=True).start()
    await keep_up_sockets()


def _repeat(job: Job, rest: float) -> None:
    while True:
        try:
            pause = 0 if job() else rest
        except Exception:
            logger.exception("%s.%s failed, and will run again", job.__module__, job.__name__)
            pause = max(rest, REST_AFTER_FAILURE)
        close_old_connections()
        time.sleep(pause)


async def keep_up_sockets() -> None:
    await asyncio.gather(upkeep.run(), sockets.keep_up())
