"""Uvicorn's protocols, with a bound on what one connection can make the server hold."""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from .pings import PingedSocket

TIME_FOR_REQUEST = 120  # seconds from connecting, or from one answer, to the next answer
TIME_TO_END = 3  # seconds; hanging up at once would lose the peer our last words

MAX_PIECES = 100  # of one message; empty ones would not count towards its size
MAX_UNHANDLED_BYTES = 16 * 1024
MAX_UNREAD_BYTES = 512 * 1024  # beyond the kernel's buffers; the largest table is about 200 KB
BROKEN = 1006


class Requests(H11Protocol):
    """Uvicorn's own waits for ever for a request that it has part of, or none of."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.timeout = self.loop.call_later(TIME_FOR_REQUEST, transport.abort)
        if self.client is None:  # it has hung up already
            transport.abort()

    def hang_up_in(self, seconds: float) -> None:
        self.timeout.cancel()
        self.timeout = self.loop.call_later(seconds, self.transport.abort)

    def on_response_complete(self) -> None:
        refused_its_body = self.cycle.more_body
        self.hang_up_in(TIME_TO_END if refused_its_body else TIME_FOR_REQUEST)
        super().on_response_complete()

    def shutdown(self) -> None:
        if self.cycle and self.cycle.more_body:
            self.hang_up_in(TIME_TO_END)
        super().shutdown()

    def handle_websocket_upgrade(self, event: Any) -> None:
        self.timeout.cancel()
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self.timeout.cancel()
        super().connection_lost(exc)


class Socket(PingedSocket):
    """Uvicorn's own makes a sender wait for a slow reader, and one sender here serves many."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(MAX_UNREAD_BYTES)

    def data_received(self, data: bytes) -> None:
        # Uvicorn reads no more until this is handled, so this is all that can pile up.
        too_much = len(data) > MAX_UNHANDLED_BYTES or len(self.frames) > MAX_PIECES
        if too_much or self.client is None:
            self.transport.abort()
        else:
            super().data_received(data)

    async def run_asgi(self) -> None:
        await super().run_asgi()
        self.loop.call_later(TIME_TO_END, self.transport.abort)  # if the peer never reads

    async def send(self, message: Any) -> None:
        if not (self.close_sent or self.transport.is_closing()):  # a push may cross with a close
            await super().send(message)

    def pause_writing(self) -> None:
        self.loop.call_soon(self.transport.abort)  # a page that comes back gets the newest table

    def keepalive_timeout(self) -> None:
        self.transport.abort()  # uvicorn would wait for it to read a close

    def shutdown(self) -> None:
        if not self.transport.is_closing():  # uvicorn raises if the peer has just closed
            super().shutdown()

    def connection_lost(self, exc: Exception | None) -> None:
        # Uvicorn reports this as a close with no code. A real close has been reported already.
        self.queue.put_nowait({"type": "websocket.disconnect", "code": BROKEN})
        super().connection_lost(exc)
        self.conn.parser.close()  # a cycle, which would wait for a full garbage collection
