"""The client's side of a table: it makes each action, and waits until everyone has seen it."""

import asyncio
import re
import time
from typing import Self

from aiohttp import ClientError, WSMsgType
from aiohttp import ClientWebSocketResponse as Socket

from games.rules.actions import write_action

from . import report
from .browser import TIMEOUT, Browser, Failure, next_text
from .scripts import Action, Script

VERSION = re.compile(r'data-version="(\d+)"')


class Table:
    def __init__(self, game_id: str, script: Script, version: int, browsers: list[Browser]) -> None:
        self.game_id = game_id
        self.script = script
        self.version = version
        self.browsers = browsers  # the players by seat, then any watchers
        self.sockets: list[Socket] = []
        self._readers: list[asyncio.Task[None]] = []
        self._behind: set[Socket] = set()
        self._all_seen = asyncio.Event()
        self._seen_at = 0.0
        self._broken = False

    async def __aenter__(self) -> Self:
        try:
            for number, browser in enumerate(self.browsers):
                socket = await self.connect(number, browser)
                self.sockets.append(socket)
                self._readers.append(asyncio.create_task(self._read(socket)))
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        for reader in self._readers:
            reader.cancel()
        for outcome in await asyncio.gather(*self._readers, return_exceptions=True):
            if isinstance(outcome, Exception):  # being cancelled is not one
                report.trouble(f"reading a socket raised {outcome!r}")
        await asyncio.gather(*(socket.close() for socket in self.sockets))
        await asyncio.gather(*(browser.close() for browser in self.browsers))

    async def play(self, count: int) -> list[float]:
        """Make the next actions. Gives the seconds from sending each to its last viewer's frame."""
        latencies: list[float] = []
        while len(latencies) < count and not self._broken:
            try:
                async with asyncio.timeout(TIMEOUT):
                    latencies.append(await self._act())
            except (Failure, ClientError, TimeoutError) as error:
                report.trouble(repr(error))
                self._broken = True  # the rest of the script no longer fits the game
        return latencies

    async def _act(self) -> float:
        made_on = self.version
        self.version += 1
        self._behind = set(self.sockets)
        self._all_seen.clear()
        sent_at = time.perf_counter()
        await self.send(self.script.actions[made_on], made_on)
        await self._all_seen.wait()
        return self._seen_at - sent_at

    async def _read(self, socket: Socket) -> None:
        async for message in socket:
            if message.type != WSMsgType.TEXT:
                break
            version = await self.receive(socket, message.data)
            if version == self.version and socket in self._behind:
                self._behind.remove(socket)
                if not self._behind:
                    self._seen_at = time.perf_counter()
                    self._all_seen.set()
        report.trouble(f"a table's socket was closed with {socket.close_code}")

    # The rest is what a page does. The peer speaks another protocol, and overrides it.

    async def connect(self, number: int, browser: Browser) -> Socket:
        socket = await browser.socket(f"/ws/games/{self.game_id}/")
        if await self.receive(socket, await next_text(socket)) != self.version:
            raise Failure("a socket did not begin with the table as it stands")
        return socket

    async def send(self, action: Action, version: int) -> None:
        form = {**write_action(action), "version": version}
        del form["seat"]
        await self.browsers[action.seat].post(f"/games/{self.game_id}/act/", form)

    async def receive(self, socket: Socket, text: str) -> int | None:
        """The version that a message shows, if it is a frame."""
        if found := VERSION.search(text):
            await socket.send_str(f"seen {found[1]}")
            return int(found[1])
        return None
