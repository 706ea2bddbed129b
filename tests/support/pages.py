"""A player's page at a table, which they have left open or have closed."""

import asyncio
import html
import re
import threading

from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.conf import settings
from django.db import connections
from django.test import Client

from games.table import upkeep
from games.urls import websocket_urlpatterns
from zouave_site.server.consumer import in_thread

from .site import TIMEOUT, attribute


def in_words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>|[\u2068\u2069]", "", markup)).split())


def news_of(client):
    found = re.findall(r'<li id="news-\d+">(.*?)</li>', client.get("/").text, re.DOTALL)
    return [in_words(item) for item in found]


async def on_both_socket_threads(work):
    """And so after whatever they were doing. Each has a connection of its own."""
    both = threading.Barrier(2)

    def take_part():
        work()
        both.wait(TIMEOUT)

    await asyncio.gather(in_thread(take_part)(), in_thread(take_part)())


class Page:
    """While it is open it has the site's own socket, and answers that as `table/live.js` does."""

    def __init__(self, user, game, *, is_open):
        self.client, self.address, self.is_open = Client(), game.get_absolute_url(), is_open
        self.client.force_login(user)
        self.markup = self.client.get(self.address).text
        self.loop = asyncio.new_event_loop()
        if is_open:
            self.loop.run_until_complete(self._connect())

    def table(self):
        """What its player now sees of the table: a closed page is opened again for it."""
        if self.is_open:
            self.loop.run_until_complete(self._catch_up())
        else:
            self.markup = self.client.get(self.address).text
        start = self.markup.index('<div id="table"')
        return self.markup[start : self.markup.index('<div id="backstage"')]

    def words(self):
        return in_words(self.table())

    def news(self):
        """On the home page, once an open page has shown all that it can."""
        if self.is_open:
            self.table()
        return news_of(self.client)

    def close(self):
        if self.is_open:
            self.loop.run_until_complete(self._disconnect())
        self.loop.close()

    async def _connect(self):
        self.socket = WebsocketCommunicator(URLRouter(websocket_urlpatterns), f"/ws{self.address}")
        cookies = {settings.SESSION_COOKIE_NAME: self.client.cookies["sessionid"].value}
        self.socket.scope |= {"cookies": cookies, "client": ("127.0.0.1", 0)}
        await self.socket.connect(TIMEOUT)
        await self._catch_up()

    async def _disconnect(self):
        await self.socket.disconnect(timeout=TIMEOUT)
        await on_both_socket_threads(connections.close_all)

    async def _catch_up(self):
        await self._read_all()
        await upkeep.catch_up_tables()
        await self._read_all()
        seen = (attribute(self.markup, name) for name in ("shown", "revision"))
        await self.socket.send_to(f"seen {' '.join(seen)}")
        await self._read_all()
        await upkeep.save_presence()

    async def _read_all(self):
        """A socket answers in order, so its pong comes after all else that it has to say."""
        await self.socket.send_to("ping")
        while not (text := await self.socket.receive_from(TIMEOUT)).startswith("pong"):
            self.markup = text
