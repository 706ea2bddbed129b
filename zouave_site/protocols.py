"""Daphne's protocols, with a bound on what one connection can make the server hold."""

import asyncio
from typing import Any

from daphne import http_protocol, ws_protocol

MOST_BODY_BYTES = 64 * 1024  # the longest form is a statement of 500 characters
MOST_MESSAGE_BYTES = 1024  # the longest message is "seen 12345"
MOST_UNHANDLED_MESSAGES = 500
MOST_UNREAD_BYTES = 512 * 1024  # beyond the kernel's buffers; the largest table is about 200 KB

TOO_LARGE = f"That is more than this site accepts, which is {MOST_BODY_BYTES // 1024} KB.\n"
TIME_TO_READ_REFUSAL = 2  # seconds; hanging up on a sender at once would lose it the answer


class Request(http_protocol.WebRequest):
    """Daphne's own stores a body of any size before the application hears of it."""

    received = 0
    refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # which keeps the body in memory
        if length and length > MOST_BODY_BYTES:
            self.requestHeaders.removeHeader(b"Expect")  # or Twisted would ask for the body
            self.refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > MOST_BODY_BYTES:
            self.refuse()
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self.refused:
            self.transport.loseConnection()
            return
        if self.server.stopping:  # so that a proxy takes its next request elsewhere
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")
        super().requestReceived(*request_line)

    def refuse(self) -> None:
        if self.refused:
            return
        self.refused = True
        self.transport.write(
            "HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n"
            f"Content-Length: {len(TOO_LARGE)}\r\n\r\n{TOO_LARGE}".encode()
        )
        asyncio.get_running_loop().call_later(TIME_TO_READ_REFUSAL, self.transport.abortConnection)


class Socket(ws_protocol.WebSocketProtocol):
    """Autobahn's limit on a message holds both ways, and nothing limits what waits to be sent."""

    unread: int | None = None  # bytes sent since the peer stopped reading, if it has

    def onOpen(self) -> None:
        super().onOpen()
        self.unregisterProducer()  # the HTTP channel that this socket began as
        self.registerProducer(self, streaming=True)

    def onMessageFrameBegin(self, length: int) -> None:
        super().onMessageFrameBegin(length)
        pieces = len(self.message_data)  # empty ones count for something too
        if self.message_data_total_length + pieces > MOST_MESSAGE_BYTES and not self.failedByMe:
            self._fail_connection(self.CLOSE_STATUS_CODE_MESSAGE_TOO_BIG, "message too big")

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() < MOST_UNHANDLED_MESSAGES:
            super().onMessage(payload, isBinary)
        else:
            self.dropConnection(abort=True)

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:
        if self.state == self.STATE_OPEN:  # autobahn raises if a push crosses with a close
            super().sendMessage(*args, **kwargs)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if self.unread is not None:
            self.unread += len(data)
            if self.unread > MOST_UNREAD_BYTES:
                self.dropConnection(abort=True)  # a page that comes back gets the newest table
                return
        super().sendData(data, *args, **kwargs)

    # Twisted calls these as its buffer fills and empties, and when the connection ends.

    def pauseProducing(self) -> None:
        self.unread = self.unread or 0

    def resumeProducing(self) -> None:
        self.unread = None

    def stopProducing(self) -> None:
        self.unread = None


def install() -> None:
    """Daphne has no setting for either."""
    http_protocol.WebRequest = Request
    ws_protocol.WebSocketFactory.protocol = Socket
