"""The socket of a shared screen."""

from games.table import feeds, publishing
from games.table.sockets import FORBIDDEN, Event, TableSocket
from games.table.viewers import Viewer
from zouave_site.server.consumer import in_thread
from zouave_site.web.middleware import without_nul

from . import screens
from .overlay import for_a_screen


class ScreenSocket(TableSocket):
    """A socket that shows whichever game of its evening is the latest, and so follows a rematch."""

    has_ended = False

    async def forget(self) -> None:
        self.has_ended = True
        await super().forget()

    async def begin(self) -> None:
        self.viewer = Viewer()  # whoever is signed in there, it is the room's
        await self.table_changed({})

    async def table_changed(self, event: Event) -> None:
        key = without_nul(self.scope["cookies"]).get(screens.COOKIE, "")
        showing = await in_thread(screens.showing_on)(key)
        if self.has_ended:  # while that was being read
            return
        if showing is None:
            await self.end(FORBIDDEN)
            return
        game, language = showing
        if self.feed is None or self.feed.game_id != game.pk:
            await self.move_to(game.pk, language)
        feed = self.feed
        frames = await feed.at_least(game.revision, self.reader[1]) if feed else None
        if frames and self.feed is feed and frames.revision > self.revision:
            self.revision = frames.revision
            await self.send(for_a_screen(frames))

    async def move_to(self, game_id: str, language: str) -> None:
        """Turn to another game. It stays in earlier games' groups, which only makes it look
        again."""
        if self.feed:
            feeds.leave(self.feed, self.reader)
        self.reader = (None, language)
        self.feed, self.revision = feeds.enter(game_id, self.reader), -1
        await self.join(publishing.table_group(game_id))
