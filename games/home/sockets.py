"""The home page's socket, which says when the player's games or the lobby have changed."""

import asyncio

from django.db.models import Count, Max, Sum

from games.models import Game, Seat
from games.table import presence, publishing
from games.table.sockets import SIGNED_OUT, Event, Socket
from games.table.upkeep import batches, every
from zouave_site.server.consumer import in_thread


class HomeSocket(Socket):
    # Summaries of the player's games and of the lobby, which `upkeep` compares to notice a change.
    stamp: object = None
    lobby_stamp: object = None

    async def begin(self) -> None:
        if self.viewer.user_id:
            await self.join(publishing.home_group(self.viewer.user_id))
            await self.send("changed")  # something may have, since the page was drawn
        else:
            await self.end(SIGNED_OUT)

    async def home_changed(self, event: Event) -> None:
        await self.send("changed")


async def keep_up() -> None:
    """Make up for lost messages, as `table.upkeep` does for tables, and follow the lobby."""
    await asyncio.gather(every(3, follow_lobby), every(15, catch_up_homes))


async def catch_up_homes() -> None:
    for sockets in batches(presence.here.sockets(HomeSocket)):
        stamps = await in_thread(_home_stamps)({socket.viewer.user_id for socket in sockets})
        for socket in sockets:
            stamp = stamps.get(socket.viewer.user_id)
            if stamp != socket.stamp:
                socket.stamp = stamp
                await socket.home_changed({})


async def follow_lobby() -> None:
    """Tell home pages that the lobby has changed. It is everyone's, so changes are gathered up."""
    if homes := presence.here.sockets(HomeSocket):
        stamp = await in_thread(lobby_stamp)()
        for socket in homes:
            if socket.lobby_stamp != stamp:
                socket.lobby_stamp = stamp
                await socket.send("lobby")


def lobby_stamp() -> object:
    """A value that changes whenever the lobby does. A table that was listed and removed between
    two calls changes it too, since a page drawn meanwhile still shows that table."""
    offered = Game.objects.joinable().aggregate(Count("pk"), Sum("revision"), Max("created_at"))
    to_watch = Game.objects.watchable().aggregate(Count("pk"), Max("started_at"))
    return offered, to_watch, Game.objects.once_listed().aggregate(Max("created_at"))


def _home_stamps(user_ids: set[int | None]) -> dict[int | None, object]:
    seats = Seat.objects.filter(user__in=user_ids, ended_at=None).order_by().values_list("user")
    return {user: stamp for user, *stamp in seats.annotate(Count("pk"), Sum("game__revision"))}
