"""Daphne, with the clock and the other background work running beside it."""

import asyncio
from collections.abc import Callable

from channels.layers import get_channel_layer
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop

from games import background

from .asgi import application
from .layer import ProcessLayer

MOST_SOCKET_MESSAGE_BYTES = 1024


def run(host: str, port: int, announce: Callable[[], None]) -> None:
    def ready() -> None:
        layer = get_channel_layer()
        assert isinstance(layer, ProcessLayer)
        asyncio.run_coroutine_threadsafe(layer.run(), twisted_loop)
        background.start(twisted_loop)
        announce()

    Server(
        application,
        endpoints=build_endpoint_description_strings(host=host, port=port),
        ready_callable=ready,
        websocket_timeout=-1,  # a tab may stay open for weeks
        websocket_max_frame_size=MOST_SOCKET_MESSAGE_BYTES,
    ).run()
