"""The sockets. A page sends "ping", "seen VERSION REVISION", "hidden" and "visible EDITION", but no
action."""

import time
from collections.abc import Hashable
from typing import Any

from django.conf import settings

from games import limits
from games.models import Game, Status
from zouave_site.server import static_files
from zouave_site.server.consumer import Consumer, in_thread
from zouave_site.web.middleware import without_nul

from . import feeds, presence, publishing
from .viewers import Viewer, browsers_language, identify

SIGNED_OUT = 4401
OUTDATED = 4401  # a page reloads on this code
FORBIDDEN = 4403
TOO_MANY = 4429
DROPPED = (1006, 4000)  # the connection broke, or the page gave up on it

Event = dict[str, Any]


class Socket(Consumer):
    """A socket that knows its viewer, and ends when their sign-in does."""

    viewer = Viewer()
    taken: tuple[tuple[limits.SocketLimit, Hashable], ...] = ()

    @property
    def watching_seat(self) -> int | None:
        return None

    async def __call__(self, *args: Any, **kwargs: Any) -> None:
        self.groups = []
        try:
            await super().__call__(*args, **kwargs)
        finally:  # Channels skips `disconnect` when a handler raises
            await self.forget()
            for limit, holder in self.taken:
                limit.give_back(holder)

    async def connect(self) -> None:
        # Accepting first lets the page see why it is turned away.
        await self.accept()
        address, _ = self.scope["client"] or ("", 0)
        if not await self.admit(limits.SOCKETS_AN_ADDRESS, limits.network_of(address)):
            return
        if key := without_nul(self.scope["cookies"]).get(settings.SESSION_COOKIE_NAME):
            await self.join(publishing.session_group(key))
            self.viewer = await in_thread(identify)(key)
        if self.viewer.user_id:
            if not await self.admit(limits.SOCKETS_AN_ACCOUNT, self.viewer.user_id):
                return
            await self.join(publishing.account_group(self.viewer.user_id))
        presence.here.add(self)
        await self.begin()

    async def begin(self) -> None:
        raise NotImplementedError

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        word, _, rest = (text_data or "").partition(" ")
        # A page cannot send the protocol's own pings, and sets its clock by the answer.
        if word == "ping":
            await self.send(f"pong {time.time_ns() // 1_000_000}")
        elif word == "visible" and rest != static_files.edition():
            await self.end(OUTDATED)  # the page still has the scripts of an earlier release
        else:
            await self.hear(word, rest)

    async def hear(self, word: str, rest: str) -> None:
        """Take any other message from the page."""

    async def admit(self, limit: limits.SocketLimit, holder: Hashable) -> bool:
        if not limit.take(holder):
            await self.end(TOO_MANY)
            return False
        self.taken += ((limit, holder),)
        return True

    async def join(self, group: str) -> None:
        self.groups.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def forget(self) -> None:
        presence.here.discard(self)
        while self.groups:
            await self.channel_layer.group_discard(self.groups.pop(), self.channel_name)

    async def end(self, code: int) -> None:
        await self.forget()
        await self.close(code)

    async def viewer_changed(self, event: Event) -> None:
        if self.viewer.user_id and self.viewer != await in_thread(identify)(
            self.viewer.session_key
        ):
            await self.end(SIGNED_OUT)


class TableSocket(Socket):
    feed: feeds.Feed | None = None
    reader: feeds.Reader
    revision = -1
    version = 0
    seat_id: int | None = None
    visible = True
    is_out = False
    unseen: Game | None = None  # as last sent, if that may show news and the page has yet to say so
    has_seen_place = False  # so that the moves after a player goes out cost no search for news

    @property
    def watching_seat(self) -> int | None:
        return self.seat_id if self.visible else None

    async def begin(self) -> None:
        game_id = self.scope["url_route"]["kwargs"]["game_id"]
        await self.join(publishing.table_group(game_id))
        revisions = Game.objects.filter(pk=game_id).values_list("revision", flat=True)
        revision = await in_thread(revisions.first)()
        if revision is None:
            await self.end(FORBIDDEN)
        else:
            self.reader = (self.viewer.user_id, self.viewer.language(browsers_language(self.scope)))
            self.feed = feeds.enter(game_id, self.reader)
            await self.table_changed({"revision": revision})

    async def table_changed(self, event: Event) -> None:
        if not self.feed or event["revision"] <= self.revision:
            return
        frames = await self.feed.at_least(event["revision"], self.reader[1])
        if not self.feed or frames.revision <= self.revision:  # `upkeep` has already sent it
            return
        seat = frames.seats.get(self.viewer.user_id or 0)
        if not (seat or frames.may_be_watched_by(self.viewer.user_id, self.viewer.is_moderator)):
            await self.end(FORBIDDEN)
            return
        self.revision, self.version = frames.revision, frames.version_for(self.viewer.user_id)
        game = frames.game
        self.is_out = seat is not None and seat.number in game.out
        is_newly_out = self.is_out and not self.has_seen_place
        has_news = is_newly_out or game.disputed or game.status != Status.PLAYING
        self.unseen = game if has_news else None
        await self.send(frames.for_user(self.viewer.user_id))
        if seat and seat.pk != self.seat_id:
            self.seat_id = seat.pk
            self.note_presence()

    async def hear(self, word: str, rest: str) -> None:
        if word == "seen":
            version, _, revision = rest.partition(" ")
            if version.isdecimal() and self.seat_id:
                presence.here.saw(self.seat_id, min(int(version), self.version))
            if self.unseen and self.viewer.user_id and revision == str(self.revision):
                game, was_out, self.unseen = self.unseen, self.is_out, None
                if await in_thread(presence.note_news_seen)(self.viewer.user_id, game):
                    self.has_seen_place = was_out
        elif word in ("visible", "hidden") and self.visible != (word == "visible"):
            self.visible = not self.visible
            self.note_presence()

    def note_presence(self) -> None:
        if self.seat_id:
            presence.here.came_or_went(self.seat_id)

    async def disconnect(self, code: int) -> None:
        # A hidden page's drop is not noted, since phones close those sockets all the time.
        if code in DROPPED and self.seat_id and self.visible:
            await in_thread(presence.note_drop)(self.seat_id)

    async def forget(self) -> None:
        if self.feed:
            feeds.leave(self.feed, self.reader)
            self.feed = None
            self.note_presence()
        await super().forget()


class NoSuchSocket(Consumer):
    async def connect(self) -> None:
        await self.close()
