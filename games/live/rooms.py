"""The tables that this process has viewers for. However many they are, a table is read once."""

import asyncio
import threading
from collections import Counter

from games.drawing.frames import Frames
from games.state.table import Table
from zouave_site.server.consumer import in_thread


class Room:
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.viewers: Counter[int | None] = Counter()  # each account's sockets
        self.frames: Frames | None = None
        self._quiet_at: int | None = None  # the revision at the last `rest`
        self._reading = asyncio.Lock()
        self._keeping = threading.Lock()

    def offer(self, table: Table) -> Frames:
        """The frames of a committed table, or of a later one if the room has that already."""
        with self._keeping:
            frames = self.frames
            if frames is None or frames.revision < table.game.revision:
                frames = self.frames = Frames(table)
            return frames

    def draw_ahead(self, table: Table) -> None:
        """Draw each viewer's frame on this thread, so that the event loop has only to send it."""
        frames = self.offer(table)
        for user_id in list(self.viewers):
            frames.for_user(user_id)

    async def at_least(self, revision: int) -> Frames:
        async with self._reading:
            if self.frames and self.frames.revision >= revision:
                return self.frames
            return await in_thread(lambda: self.offer(Table.read(self.game_id)))()

    def rest(self) -> None:
        """Let go of frames that have not changed since the last call. Most tables wait for days,
        and their frames would weigh more than their sockets."""
        revision = self.frames.revision if self.frames else None
        if revision == self._quiet_at:
            self.frames = None
        self._quiet_at = revision


rooms: dict[str, Room] = {}


def enter(game_id: str, user_id: int | None) -> Room:
    if game_id not in rooms:
        rooms[game_id] = Room(game_id)
    rooms[game_id].viewers[user_id] += 1
    return rooms[game_id]


def leave(room: Room, user_id: int | None) -> None:
    room.viewers[user_id] -= 1
    if not room.viewers[user_id]:
        del room.viewers[user_id]
    if not room.viewers:
        del rooms[room.game_id]


def frames_of(table: Table) -> Frames:
    room = rooms.get(table.game.pk)
    return room.offer(table) if room else Frames(table)
