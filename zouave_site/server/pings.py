"""Both kinds of ping, which are most of what an idle socket costs."""

import math
import time
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.protocol import OPEN

PING_EVERY = 90  # seconds; uvicorn's 20 is a burden with 10,000 tabs, and a proxy must wait longer
TIME_FOR_PONG = 25


class PingedSocket(WebSocketsSansIOProtocol):
    """A page cannot send the protocol's pings. It sends the text "ping", and gets "pong" and the
    time. That is answered here, since the way to a consumer and back costs far more."""

    has_spoken = False

    async def send(self, message: Any) -> None:
        await super().send(message)
        self.has_spoken |= message["type"] == "websocket.send"

    def handle_text(self, event: Frame) -> None:
        if not (event.fin and event.data == b"ping"):
            super().handle_text(event)
        # A page takes a pong to mean that it is up to date, so none goes before the first table.
        elif self.has_spoken and self.conn.state is OPEN:
            self.conn.send_text(b"pong %d" % (time.time_ns() // 1_000_000))
            self.transport.writelines(self.conn.data_to_send())
            self.stop_keepalive()  # a page that pings needs none from us
            self.start_keepalive()

    def schedule_ping(self) -> None:
        """On a whole second, so that many sockets share one interruption of the moves."""
        assert self.ping_interval
        at = math.ceil(self.loop.time() + self.ping_interval)
        self.ping_timer = self.loop.call_at(at, self.send_keepalive_ping)
