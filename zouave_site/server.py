"""Daphne, with the clock and the other background work running beside it."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from channels.layers import get_channel_layer
from daphne import server
from daphne.endpoints import build_endpoint_description_strings
from django.db import connection
from twisted.internet.defer import Deferred

from games import background

from . import protocols
from .asgi import application
from .layer import ProcessLayer
from .memory import Collector

TIME_TO_FINISH = 8  # seconds
PING_EVERY = 80  # seconds; daphne's 20 is a burden with 10,000 tabs. A proxy must wait longer.


class Server(server.Server):
    stopping = False
    collector = Collector()

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        if isinstance(protocol, protocols.Socket):
            self.collector.socket_closed(still_open=len(self.connections))

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this on SIGTERM. Its own cuts off the requests that are under way."""
        return Deferred.fromFuture(asyncio.ensure_future(self.wind_down()))

    def listen_success(self, port: Any) -> None:
        self.port = port

    async def wind_down(self) -> None:
        self.stopping = True
        self.port.stopListening()
        for protocol in list(self.connections):
            if isinstance(protocol, protocols.Socket) and protocol.state == protocol.STATE_OPEN:
                protocol.sendClose(code=1000)
        give_up = time.monotonic() + TIME_TO_FINISH
        await asyncio.sleep(0.2)  # for requests that are on their way
        while self.is_answering() and time.monotonic() < give_up:
            await asyncio.sleep(0.1)
        await asyncio.sleep(0.01)  # for the last answers to leave

    def is_answering(self) -> bool:
        return any(
            isinstance(protocol, protocols.Request) and "disconnected" not in details
            for protocol, details in self.connections.items()
        )


def start_background() -> None:
    layer = get_channel_layer()
    assert isinstance(layer, ProcessLayer)
    asyncio.run_coroutine_threadsafe(layer.run(), server.twisted_loop)
    background.start(server.twisted_loop)
    connection.close()  # this thread runs the event loop from now on


def run(host: str, port: int, announce: Callable[[], None]) -> None:
    protocols.install()
    Server.collector.start()
    (endpoint,) = build_endpoint_description_strings(host=host, port=port)
    Server(
        application,
        endpoints=[f"{endpoint}:backlog=1024"],  # every open page comes back after a restart
        ready_callable=announce,
        websocket_timeout=-1,  # a tab may stay open for weeks
        ping_interval=PING_EVERY,
    ).run()
