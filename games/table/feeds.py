"""The tables that this process has viewers for. However many they are, a table is read once."""

import asyncio
import threading
from collections import Counter

from django.utils import translation

from games.play.table import Table
from zouave_site.server.consumer import in_thread

from .frames import Frames

Reader = tuple[int | None, str]  # an account, and a language


class Feed:
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.readers: Counter[Reader] = Counter()  # their sockets
        self._table: Table | None = None
        self._frames: dict[str, Frames] = {}  # of that table, by language
        self._quiet_at: int | None = None  # the revision at the last `rest`
        self._reading = asyncio.Lock()
        self._keeping = threading.Lock()

    def offer(self, table: Table, language: str) -> Frames:
        """The frames of a committed table, or of a later one if the feed has that already."""
        with self._keeping:
            if self._table is None or self._table.game.revision < table.game.revision:
                self._table, self._frames = table, {}
            latest, frames = self._table, self._frames
            if language not in frames:
                with translation.override(language):
                    frames[language] = Frames(latest)
            return frames[language]

    def draw_ahead(self, table: Table) -> None:
        """Draw each viewer's frame on this thread, so that the event loop has only to send it."""
        for user_id, language in list(self.readers):
            self.offer(table, language).for_user(user_id)

    async def at_least(self, revision: int, language: str) -> Frames:
        async with self._reading:
            frames = self._frames.get(language)
            if frames and frames.revision >= revision:
                return frames
            return await in_thread(self._read)(revision, language)

    def _read(self, revision: int, language: str) -> Frames:
        table = self._table
        is_recent = table and table.game.revision >= revision
        return self.offer(table if table and is_recent else Table.read(self.game_id), language)

    def rest(self) -> None:
        """Let go of a table that has not changed since the last call. Most tables wait for days,
        and their frames would weigh more than their sockets."""
        revision = self._table.game.revision if self._table else None
        if revision == self._quiet_at and self._keeping.acquire(blocking=False):
            self._table, self._frames = None, {}
            self._keeping.release()
        self._quiet_at = revision


feeds: dict[str, Feed] = {}


def enter(game_id: str, reader: Reader) -> Feed:
    if game_id not in feeds:
        feeds[game_id] = Feed(game_id)
    feeds[game_id].readers[reader] += 1
    return feeds[game_id]


def leave(feed: Feed, reader: Reader) -> None:
    feed.readers[reader] -= 1
    if not feed.readers[reader]:
        del feed.readers[reader]
    if not feed.readers:
        del feeds[feed.game_id]


def frames_of(table: Table) -> Frames:
    """A table's frames in the active language, shared with its sockets if it has any."""
    feed, language = feeds.get(table.game.pk), translation.get_language()
    return feed.offer(table, language) if feed and language else Frames(table)
