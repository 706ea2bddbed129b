"""Uvicorn, with the clock and the other background work running beside it."""

import asyncio
import signal
import socket
from collections.abc import Callable

import uvicorn
from channels.layers import get_channel_layer

from games.jobs import background
from zouave_site.asgi import application

from . import memory, pings, protocols
from .layer import ProcessLayer

# In seconds.
KEEP_ALIVE = 60  # a proxy must give up an idle connection sooner
TIME_FOR_STRAGGLERS = 0.2
TIME_TO_FINISH = 8

MAX_MESSAGE_BYTES = 1024  # the longest message is "seen 12345"


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, announce: Callable[[], None]) -> None:
        super().__init__(config)
        self.announce = announce

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        layer = get_channel_layer()
        assert isinstance(layer, ProcessLayer)
        jobs = (
            memory.collect_garbage(self.server_state.connections),
            layer.run(),
            background.run(),
        )
        self.work = [asyncio.create_task(job) for job in jobs]
        await super().startup(sockets)
        self.announce()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn's own hangs up on a request that has been sent and not yet read."""
        for listener in self.servers:
            listener.close()
        for connection in self.server_state.connections:
            connection.retire(TIME_FOR_STRAGGLERS)  # a proxy takes its next request elsewhere
        await asyncio.sleep(TIME_FOR_STRAGGLERS)
        await super().shutdown(sockets)


def run(listener: socket.socket, announce: Callable[[], None]) -> None:
    config = uvicorn.Config(
        application,
        http=protocols.Requests,
        ws=protocols.Socket,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_ping_interval=pings.PING_EVERY,
        ws_ping_timeout=pings.TIME_FOR_PONG,
        ws_per_message_deflate=False,  # which would double a socket's memory
        timeout_keep_alive=KEEP_ALIVE,
        timeout_graceful_shutdown=TIME_TO_FINISH,
        lifespan="off",
        proxy_headers=False,  # see `proxy`
        server_header=False,
        log_config=None,
        log_level="error",  # its warnings are about other people's bad requests
        access_log=False,  # an address may be a reset link
    )
    server = Server(config, announce)
    # Having stopped, uvicorn raises the signal again, which would skip the caller's clean-up.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    server.run([listener])
