"""One player's browser: their cookies, their own address, and a connection that is kept alive."""

import itertools
import time
from ipaddress import IPv4Address

import aiohttp

from .processes import HOST

CSRF_TOKEN = "t" * 32
TIMEOUT = 30  # seconds

_addresses = (str(IPv4Address("127.1.0.1") + number) for number in itertools.count())


class Failure(Exception):
    """The server refused something, or answered wrongly."""


class Refusal(Failure):
    pass


class Browser:
    def __init__(self, port: int, session_key: str = "") -> None:
        self.origin = f"http://{HOST}:{port}"
        self.session = aiohttp.ClientSession(
            self.origin,
            connector=aiohttp.TCPConnector(local_addr=(next(_addresses), 0), keepalive_timeout=45),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=TIMEOUT),
            headers={
                "Accept-Encoding": "gzip, deflate",
                "Accept-Language": "en-GB,en;q=0.9",
                "Cookie": f"csrftoken={CSRF_TOKEN}; sessionid={session_key}",
            },
        )

    async def time_page(self, path: str, showing: str) -> float:
        began = time.perf_counter()
        async with self.session.get(path, allow_redirects=False) as response:
            page = await response.text()
        seconds = time.perf_counter() - began
        if response.status != 200 or showing not in page:
            raise Failure(f"{path} answered {response.status}, without {showing!r}")
        return seconds

    async def submit(self, path: str, **form: str) -> str:
        """Send a plain form. Gives the address that it leads to."""
        data, headers = {**form, "csrfmiddlewaretoken": CSRF_TOKEN}, {"Origin": self.origin}
        async with self.session.post(
            path, data=data, headers=headers, allow_redirects=False
        ) as response:
            if response.status != 302:
                raise Failure(f"{path} answered {response.status}")
            return response.headers["Location"]

    async def post(self, path: str, form: dict[str, object]) -> None:
        """Send a form as htmx does."""
        data = {**form, "csrfmiddlewaretoken": CSRF_TOKEN}
        headers = {"HX-Request": "true", "Origin": self.origin}
        async with self.session.post(
            path, data=data, headers=headers, allow_redirects=False
        ) as response:
            await response.read()
        if response.status not in (200, 204):
            raise Failure(f"an action was answered with {response.status}")
        if "refused" in (event := response.headers.get("HX-Trigger", "")):
            raise Refusal(event)

    async def socket(self, path: str) -> aiohttp.ClientWebSocketResponse:
        # Browsers offer compression, and the server chooses.
        return await self.session.ws_connect(path, origin=self.origin, compress=15)

    async def close(self) -> None:
        await self.session.close()


async def next_text(socket: aiohttp.ClientWebSocketResponse) -> str:
    message = await socket.receive(TIMEOUT)
    if message.type != aiohttp.WSMsgType.TEXT:
        raise Failure(f"a socket was turned away with {socket.close_code}")
    return message.data
