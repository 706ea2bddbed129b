"""Players' browsers, and a table at which they tap and wait until everyone has seen it."""

import itertools
import re
from contextlib import AsyncExitStack
from ipaddress import IPv4Address

import aiohttp

from games.rules.actions import write_action

from .scripts import Script
from .site import HOST

CSRF_TOKEN = "t" * 32
TIMEOUT = 30  # seconds
VERSION, REVISION = re.compile(r'data-version="(\d+)"'), re.compile(r'data-revision="(\d+)"')

Mark = tuple[int, int]  # a frame's version and revision; the floor's have no revision

_addresses = (str(IPv4Address("127.1.0.1") + number) for number in itertools.count())


def browser(port: int, session_key: str = "") -> aiohttp.ClientSession:
    """One player's cookies, their own address, and a connection that is kept alive."""
    return aiohttp.ClientSession(
        origin := f"http://{HOST}:{port}",
        connector=aiohttp.TCPConnector(local_addr=(next(_addresses), 0), keepalive_timeout=45),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=TIMEOUT),
        headers={
            "Accept-Encoding": "gzip, deflate",
            "Accept-Language": "en-GB,en;q=0.9",
            "Cookie": f"csrftoken={CSRF_TOKEN}; sessionid={session_key}",
            "Origin": origin,
        },
    )


async def post(player: aiohttp.ClientSession, path: str, form: dict, *, htmx: bool = True) -> str:
    data, headers = {**form, "csrfmiddlewaretoken": CSRF_TOKEN}, {"HX-Request": str(htmx).lower()}
    async with player.post(path, data=data, headers=headers, allow_redirects=False) as reply:
        event = reply.headers.get("HX-Trigger", "")
        if reply.status not in ((200, 204) if htmx else (302,)) or "refused" in event:
            raise ValueError(f"{path} answered {reply.status} {event}")
        return await reply.text()


class Table:
    def __init__(self, port: int, game_id: str, keys: list[str], script: Script, version: int):
        self.game_id, self.script, self.version = game_id, script, version
        self.players = [browser(port, key) for key in keys]  # by seat
        self.sockets: dict[aiohttp.ClientWebSocketResponse, Mark] = {}

    async def connect(self, stack: AsyncExitStack) -> None:
        for player in self.players:
            await stack.enter_async_context(player)
            # Browsers offer compression, and the server chooses.
            opening = player.ws_connect(f"/ws/games/{self.game_id}/", compress=15)
            self.sockets[await stack.enter_async_context(opening)] = (-1, 0)
        await self._catch_up((self.version, 0))

    async def play(self, count: int) -> None:
        for action in self.script.actions[self.version : self.version + count]:
            form = write_action(action)
            await self.tap(form.pop("seat"), "act", form, actions=1)

    async def tap(self, seat: int, address: str, form: dict, *, actions: int = 0) -> None:
        """Send a form as htmx does, and wait for its reply and for every socket's frame."""
        path = f"/games/{self.game_id}/{address}/"
        reply = await post(self.players[seat], path, {**form, "version": self.version})
        self.version += actions
        await self._catch_up((self.version, _number(REVISION, reply)))

    async def _catch_up(self, mark: Mark) -> None:
        for socket, seen in self.sockets.items():
            while seen < mark:
                frame = await socket.receive_str(timeout=TIMEOUT)  # which raises if it has closed
                if VERSION.search(frame):
                    seen = self.sockets[socket] = _number(VERSION, frame), _number(REVISION, frame)
                    await socket.send_str(f"seen {seen[0]} {seen[1]}")


def _number(attribute: re.Pattern[str], frame: str) -> int:
    return int(found[1]) if (found := attribute.search(frame)) else 0
