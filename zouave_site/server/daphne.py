"""Daphne as `zouave serve` runs it.

Safety: it has our limits, and on SIGTERM it finishes the requests that daphne's own cuts off."""

import asyncio
import socket
import time
from collections.abc import Callable
from typing import Any

from daphne import server
from twisted.internet import reactor
from twisted.internet.defer import Deferred

from . import memory, protocols

# In seconds.
PING_INTERVAL = 85  # daphne's 20 is a burden with 10,000 tabs; a proxy must wait longer
PING_TIMEOUT = 25
TIME_FOR_STRAGGLERS = 0.2
TIME_TO_FINISH = 8


class Server(server.Server):
    stopping = False

    def __init__(self, application: Any, listener: socket.socket, announce: Callable[[], None]):
        super().__init__(
            application,
            endpoints=[listener],
            ready_callable=self.listen,
            websocket_timeout=-1,  # a tab may stay open for weeks
            ping_interval=PING_INTERVAL,
            ping_timeout=PING_TIMEOUT,
            server_name="",
        )
        self.listener = self.endpoints.pop()  # daphne itself takes only descriptions of sockets
        self.announce = announce

    def listen(self) -> None:
        self.http_factory.protocol = protocols.Connection
        self.http_factory.timeOut = None  # a `Connection` has a timer of its own
        self.ws_factory.protocol = protocols.Socket
        with self.listener:
            self.listener.setblocking(False)
            self.port = reactor.adoptStreamPort(
                self.listener.fileno(), self.listener.family, self.http_factory
            )
        # Not yet: until Twisted handles SIGTERM, one that came during a collection would be lost.
        server.twisted_loop.call_soon(memory.tune_collector)
        self.announce()

    async def handle_reply(self, protocol: Any, message: Any) -> None:
        if message.get("more_body") and protocol.channel:  # a download waits for its reader
            await protocol.channel.writable.wait()
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self.wind_down()))

    async def wind_down(self) -> None:
        self.stopping = True
        self.port.stopListening()
        for protocol in list(self.connections):
            if isinstance(protocol, protocols.Socket) and protocol.state == protocol.STATE_OPEN:
                protocol.sendClose(code=1000)
        give_up = time.monotonic() + TIME_TO_FINISH
        await asyncio.sleep(TIME_FOR_STRAGGLERS)
        while self.is_answering() and time.monotonic() < give_up:
            await asyncio.sleep(0.1)
        await asyncio.sleep(0.01)  # for the last answers to leave

    def is_answering(self) -> bool:
        return any(
            isinstance(protocol, protocols.Request) and "disconnected" not in details
            for protocol, details in self.connections.items()
        )
