"""Daphne, with the clock and the other background work running beside it."""

from collections.abc import Callable

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop

from games import background

from .asgi import application

MOST_SOCKET_MESSAGE_BYTES = 1024


def run(host: str, port: int, announce: Callable[[], None]) -> None:
    def ready() -> None:
        background.start(twisted_loop)
        announce()

    Server(
        application,
        endpoints=build_endpoint_description_strings(host=host, port=port),
        ready_callable=ready,
        websocket_timeout=-1,  # a tab may stay open for weeks
        websocket_max_frame_size=MOST_SOCKET_MESSAGE_BYTES,
    ).run()
