"""The work that runs beside the server. All of it is due-time rows, so any server can do it."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections

from games import chores
from games.circles import rounds
from games.daily import notices
from games.home.sockets import catch_up_homes, follow_lobby
from games.notices import home_page, letters, push_service, sender
from games.play import clock, outages, reminders
from games.players import figures, ratings
from games.table.publishing import courier
from games.table.upkeep import (
    SIGN_INS_CHECKED_EVERY,
    TABLES_CHECKED_EVERY,
    catch_up_tables,
    end_lapsed_sign_ins,
    every,
    notice_silence,
    renew_watching,
    rest_rooms,
    save_presence,
)

logger = logging.getLogger(__name__)

# A job does a batch of work, and says whether more is waiting. Each has a thread of its own, so
# that a slow one holds up no clock.
Job = Callable[[], bool]
JOBS: list[tuple[Job, float]] = [
    (clock.tick, 0.2),
    (outages.keep_beating, 0.5),
    (letters.send_due, 1),
    (sender.send_mail, 2),
    (sender.send_pushes, 2),
    (reminders.look_at_due, 5),
    (notices.remind_due, 20),
    (home_page.sweep, 30),
    (rounds.deal_due, 10),
    (ratings.update, 2),
    (figures.count_due, 1),
    (chores.tidy_up, 60),
]
REST_AFTER_FAILURE = 2


def get_ready() -> None:
    outages.resume()
    push_service.site_key()  # made on the first start, so that every backup has it


async def run() -> None:
    courier.start()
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
    await asyncio.gather(
        every(1, save_presence),
        every(2, rest_rooms),
        every(3, follow_lobby),
        every(TABLES_CHECKED_EVERY, catch_up_tables),
        every(5, notice_silence),
        every(15, catch_up_homes),
        every(SIGN_INS_CHECKED_EVERY, end_lapsed_sign_ins),
        every(25, renew_watching),
    )
