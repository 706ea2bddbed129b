"""Looking after this process's sockets: saving who is there, and making up for lost messages.
A message is lost when Redis restarts, and a command that changes something sends none."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from operator import itemgetter
from typing import TypeVar

from django.db.models import Count, Max, Sum

from games.models import Game, Seat
from zouave_site.server.consumer import in_thread

from . import presence, viewers
from .consumers import HomeSocket, Socket, TableSocket
from .rooms import rooms

logger = logging.getLogger(__name__)

BATCH = 500
TABLES_CHECKED_EVERY = 5  # seconds
SIGN_INS_CHECKED_EVERY = 20
T = TypeVar("T")


async def run() -> None:
    await asyncio.gather(
        _every(1, save_presence),
        _every(2, rest_rooms),
        _every(3, follow_lobby),
        _every(TABLES_CHECKED_EVERY, catch_up_tables),
        _every(5, notice_silence),
        _every(15, catch_up_homes),
        _every(SIGN_INS_CHECKED_EVERY, end_lapsed_sign_ins),
        _every(25, renew_watching),
    )


async def save_presence() -> None:
    for batch in _batches(list(presence.here.take_seen().items())):
        await in_thread(presence.note_all_seen)(dict(batch))
    arrivals, departures = presence.here.take_arrivals_and_departures()
    await _note_watching(arrivals, watching=True)
    await _note_watching(departures, watching=False)


async def renew_watching() -> None:
    await _note_watching(presence.here.watching_seats(), watching=True)


async def notice_silence() -> None:
    if rooms:
        await in_thread(presence.note_silent)()


async def rest_rooms() -> None:
    for room in rooms.values():
        room.rest()


async def catch_up_tables() -> None:
    revisions: dict[str, int] = {}
    for game_ids in _batches(list(rooms)):
        found = Game.objects.filter(pk__in=game_ids).values_list("pk", "revision")
        revisions |= await in_thread(dict)(found)
    behind = [
        (socket.room.game_id, socket)
        for socket in presence.here.sockets(TableSocket)
        if socket.room and revisions.get(socket.room.game_id, -1) > socket.revision
    ]
    for game_id, socket in sorted(behind, key=itemgetter(0)):  # a table's viewers share one read
        await socket.table_changed({"revision": revisions[game_id]})


async def catch_up_homes() -> None:
    for sockets in _batches(presence.here.sockets(HomeSocket)):
        stamps = await in_thread(_home_stamps)({socket.viewer.user_id for socket in sockets})
        for socket in sockets:
            stamp = stamps.get(socket.viewer.user_id)
            if stamp != socket.stamp:
                socket.stamp = stamp
                await socket.home_changed({})


async def follow_lobby() -> None:
    """The lobby is everyone's, so its changes are gathered up and not sent one by one."""
    if homes := presence.here.sockets(HomeSocket):
        stamp = await in_thread(lobby_stamp)()
        for socket in homes:
            if socket.lobby_stamp != stamp:
                socket.lobby_stamp = stamp
                await socket.send("lobby")


async def end_lapsed_sign_ins() -> None:
    for sockets in _batches([s for s in presence.here.sockets(Socket) if s.viewer.user_id]):
        outdated = await in_thread(viewers.outdated)([socket.viewer for socket in sockets])
        for socket in sockets:
            if socket.viewer in outdated:
                await socket.viewer_changed({})


def lobby_stamp() -> object:
    """A value that changes whenever the lobby does. A table that was listed and removed between
    two calls changes it too, since a page drawn meanwhile still shows that table."""
    offered = Game.objects.joinable().aggregate(Count("pk"), Sum("revision"), Max("created_at"))
    to_watch = Game.objects.watchable().aggregate(Count("pk"), Max("started_at"))
    return offered, to_watch, Game.objects.once_listed().aggregate(Max("created_at"))


def _home_stamps(user_ids: set[int | None]) -> dict[int | None, object]:
    seats = Seat.objects.filter(user__in=user_ids, ended_at=None).order_by().values_list("user")
    return {user: stamp for user, *stamp in seats.annotate(Count("pk"), Sum("game__revision"))}


async def _note_watching(seat_ids: set[int], *, watching: bool) -> None:
    for batch in _batches(list(seat_ids)):
        await in_thread(presence.note_watching)(batch, watching=watching)


def _batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


async def _every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await job()
        except Exception:
            logger.exception("%s failed, and will run again", job.__name__)
