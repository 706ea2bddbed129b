"""Daphne's protocols.

Safety: they bound what one connection can make the server hold. Daphne's own store a body of any
size, wait hours for a request, and queue without end for a socket that does not read."""

import asyncio
from typing import Any

from daphne import http_protocol, ws_protocol
from twisted.web.http import HTTPChannel

MAX_BODY_BYTES = 64 * 1024  # the longest form is a statement of 500 characters
MAX_MESSAGE_BYTES = 1024  # the longest message is "seen 12345"
MAX_BYTES_AT_ONCE = 16 * 1024
MAX_UNHANDLED_MESSAGES = 500
MAX_UNREAD_BYTES = 512 * 1024  # beyond the kernel's buffers; the largest table is about 200 KB

REQUEST_TIMEOUT = 120  # seconds from connecting, or from one answer, to a whole request
TIME_TO_READ_REFUSAL = 2  # seconds; hanging up on a sender at once would lose it the answer

TOO_LARGE = f"That is more than this site accepts, which is {MAX_BODY_BYTES // 1024} KB.\n"


class Connection(HTTPChannel):
    def connectionMade(self) -> None:
        super().connectionMade()
        self.requestFactory = Request
        self.writable = asyncio.Event()
        self.writable.set()
        self.hang_up_in(REQUEST_TIMEOUT)

    def hang_up_in(self, seconds: float) -> None:
        self.timer = asyncio.get_running_loop().call_later(seconds, self.transport.abortConnection)

    def lineLengthExceeded(self, line: bytes) -> None:
        self.refuse("400 Bad Request", "The request's headers are too long.\n")

    def refuse(self, status: str, why: str) -> None:
        self.transport.write(
            f"HTTP/1.1 {status}\r\nConnection: close\r\nContent-Type: text/plain\r\n"
            f"Content-Length: {len(why)}\r\n\r\n{why}".encode()
        )
        self.dataReceived = lambda data: None
        self.timer.cancel()
        self.hang_up_in(TIME_TO_READ_REFUSAL)

    def requestDone(self, request: Any) -> None:
        self.timer.cancel()
        self.hang_up_in(REQUEST_TIMEOUT)
        super().requestDone(request)

    def pauseProducing(self) -> None:
        self.writable.clear()
        super().pauseProducing()

    def resumeProducing(self) -> None:
        self.writable.set()
        super().resumeProducing()

    def connectionLost(self, reason: Any) -> None:
        self.writable.set()
        self.timer.cancel()
        super().connectionLost(reason)


class Request(http_protocol.WebRequest):
    received = 0
    refused = False

    def __init__(self, *args: Any) -> None:
        # Django reads the form. Twisted would too, on the event loop, and raise at a bad header.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # which keeps the body in memory
        if length and length > MAX_BODY_BYTES:
            self.requestHeaders.removeHeader(b"Expect")  # or Twisted would ask for the body
            self.refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > MAX_BODY_BYTES:
            self.refuse()
        if not self.refused:
            super().handleContentChunk(data)

    def refuse(self) -> None:
        if not self.refused:
            self.refused = True
            self.channel.refuse("413 Content Too Large", TOO_LARGE)

    def requestReceived(self, *request_line: bytes) -> None:
        if self.refused:
            return
        self.channel.timer.cancel()
        self.requestHeaders.removeHeader(b"Daphne-Root-Path")  # daphne raises unless it is ASCII
        if self.server.stopping:  # so that a proxy takes its next request elsewhere
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")
        super().requestReceived(*request_line)

    def handle_exception(self, exception: Exception) -> None:
        # Daphne would begin a second response, raise, and never again clear away a connection.
        if self._response_started:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)


class Socket(ws_protocol.WebSocketProtocol):
    unread: int | None = None  # bytes sent since the peer stopped reading, if it has

    def onOpen(self) -> None:
        super().onOpen()
        self.unregisterProducer()  # the HTTP connection that this socket began as
        self.registerProducer(self, streaming=True)

    def dataReceived(self, data: bytes) -> None:
        if self.state == self.STATE_OPEN and len(data) > MAX_BYTES_AT_ONCE:
            self.dropConnection(abort=True)
        else:
            super().dataReceived(data)

    def onMessageFrameBegin(self, length: int) -> None:
        # Daphne's own limit on a message would hold for those that we send, too.
        super().onMessageFrameBegin(length)
        pieces = len(self.message_data)  # empty ones count for something
        if self.message_data_total_length + pieces > MAX_MESSAGE_BYTES:
            self.dropConnection(abort=True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if (
            self.state == self.STATE_OPEN
            and self.application_queue.qsize() < MAX_UNHANDLED_MESSAGES
        ):
            super().onMessage(payload, isBinary)
        else:
            self.dropConnection(abort=True)

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:
        if self.state == self.STATE_OPEN:  # autobahn raises if a push crosses with a close
            super().sendMessage(*args, **kwargs)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if self.unread is not None:
            self.unread += len(data)
            if self.unread > MAX_UNREAD_BYTES:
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
