"""Looking after this process's sockets: saving who is there, and making up for lost messages.

A message is lost when Redis restarts, and a command that changes something sends none. So revisions
and sign-ins are compared with the database now and then, and a lost message only delays a page."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from operator import itemgetter
from typing import TypeVar

from games.models import Game
from zouave_site.server.consumer import in_thread

from . import presence, viewers
from .feeds import feeds
from .sockets import Socket, TableSocket

logger = logging.getLogger(__name__)

BATCH = 500
TABLES_CHECKED_EVERY = 5  # seconds
SIGN_INS_CHECKED_EVERY = 20
T = TypeVar("T")


async def run() -> None:
    await asyncio.gather(
        every(1, save_presence),
        every(2, rest_feeds),
        every(TABLES_CHECKED_EVERY, catch_up_tables),
        every(5, notice_silence),
        every(SIGN_INS_CHECKED_EVERY, end_lapsed_sign_ins),
        every(25, renew_watching),
    )


async def save_presence() -> None:
    for batch in batches(list(presence.here.take_seen().items())):
        await in_thread(presence.note_all_seen)(dict(batch))
    arrivals, departures = presence.here.take_arrivals_and_departures()
    await _note_watching(arrivals, watching=True)
    await _note_watching(departures, watching=False)


async def renew_watching() -> None:
    await _note_watching(presence.here.watching_seats(), watching=True)


async def notice_silence() -> None:
    if feeds:
        await in_thread(presence.note_silent)()


async def rest_feeds() -> None:
    for feed in feeds.values():
        feed.rest()


async def catch_up_tables() -> None:
    revisions: dict[str, int] = {}
    for game_ids in batches(list(feeds)):
        found = Game.objects.filter(pk__in=game_ids).values_list("pk", "revision")
        revisions |= await in_thread(dict)(found)
    behind = [
        (socket.feed.game_id, socket)
        for socket in presence.here.sockets(TableSocket)
        if socket.feed and revisions.get(socket.feed.game_id, -1) > socket.revision
    ]
    for game_id, socket in sorted(behind, key=itemgetter(0)):  # a table's viewers share one read
        await socket.table_changed({"revision": revisions[game_id]})


async def end_lapsed_sign_ins() -> None:
    for sockets in batches([s for s in presence.here.sockets(Socket) if s.viewer.user_id]):
        outdated = await in_thread(viewers.outdated)([socket.viewer for socket in sockets])
        for socket in sockets:
            if socket.viewer in outdated:
                await socket.viewer_changed({})


async def _note_watching(seat_ids: set[int], *, watching: bool) -> None:
    for batch in batches(list(seat_ids)):
        await in_thread(presence.note_watching)(batch, watching=watching)


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


async def every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await job()
        except Exception:
            logger.exception("%s failed, and will run again", job.__name__)
