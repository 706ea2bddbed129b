"""Daphne as `zouave serve` runs it.

Safety: it bounds what one connection can make the server hold. The stock one stores a body of any
size, waits hours for a request, queues without end for a socket that does not read, and cuts
requests off on SIGTERM.

Speed: every move waits while Python collects garbage, so it is given less to look at."""

import asyncio
import gc
import socket
import time
from collections.abc import Callable
from typing import Any

from daphne import http_protocol, server, ws_protocol
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.web.http import HTTPChannel

MAX_BODY_BYTES = 64 * 1024  # the longest form is a statement of 500 characters
MAX_MESSAGE_BYTES = 1024  # the longest message is "seen 12345"
MAX_BYTES_AT_ONCE = 16 * 1024
MAX_UNHANDLED_MESSAGES = 500
MAX_UNREAD_BYTES = 512 * 1024  # beyond the kernel's buffers; the largest table is about 200 KB

REQUEST_TIMEOUT = 120  # seconds from connecting, or from one answer, to a whole request
TIME_TO_READ_REFUSAL = 2  # seconds; hanging up on a sender at once would lose it the answer

TOO_LARGE = f"That is more than this site accepts, which is {MAX_BODY_BYTES // 1024} KB.\n"

# In seconds.
PING_INTERVAL = 85  # daphne's 20 is a burden with 10,000 tabs; a proxy must wait longer
PING_TIMEOUT = 25
TIME_FOR_STRAGGLERS = 0.2
TIME_TO_FINISH = 8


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
        self.http_factory.protocol = Connection
        self.http_factory.timeOut = None  # a `Connection` has a timer of its own
        self.ws_factory.protocol = Socket
        with self.listener:
            self.listener.setblocking(False)
            self.port = reactor.adoptStreamPort(
                self.listener.fileno(), self.listener.family, self.http_factory
            )
        # Not yet: until Twisted handles SIGTERM, one that came during a collection would be lost.
        server.twisted_loop.call_soon(tune_collector)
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
            if isinstance(protocol, Socket) and protocol.state == protocol.STATE_OPEN:
                protocol.sendClose(code=1000)
        give_up = time.monotonic() + TIME_TO_FINISH
        await asyncio.sleep(TIME_FOR_STRAGGLERS)
        while self.is_answering() and time.monotonic() < give_up:
            await asyncio.sleep(0.1)
        await asyncio.sleep(0.01)  # for the last answers to leave

    def is_answering(self) -> bool:
        return any(
            isinstance(protocol, Request) and "disconnected" not in details
            for protocol, details in self.connections.items()
        )


def tune_collector() -> None:
    """Make garbage collections shorter and rarer. Call it once the site is loaded."""
    gc.collect()
    gc.freeze()  # the code and the settings will never be garbage
    # Most of a request's objects are gone before a collection comes. A full one looks at every
    # socket and position, but only it frees a closed socket, so it cannot be much rarer than this.
    gc.set_threshold(2000, 2, 40)
