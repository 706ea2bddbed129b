"""Connections that go quiet. The waits are minutes long, so this server is given short ones."""

import asyncio
import socket
import threading
import time
import weakref

import pytest
import uvicorn
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from games.moderation import evidence
from tests.support.site import TIMEOUT, eventually
from zouave_site.server import pings, protocols

REQUEST = b"POST / HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 2\r\n\r\nxx"
UPGRADE = (
    b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def connection_of(echo):
    (only,) = echo.connections
    return only


class Echo:
    def __init__(self):
        self.close_codes = []

    async def __call__(self, scope, receive, send):
        while "disconnect" not in (message := await receive())["type"]:
            if message["type"] == "websocket.connect":
                await send({"type": "websocket.accept"})
            elif message.get("text") == "say much, and close":
                while not connection_of(self).transport.get_write_buffer_size():
                    await send({"type": "websocket.send", "text": "x" * 10_000})
                    await asyncio.sleep(0)
                await send({"type": "websocket.close"})
            elif message["type"] == "websocket.receive":
                await send({"type": "websocket.send", "text": message["text"]})
            elif not message["more_body"]:
                await send({"type": "http.response.start", "status": 204})
                await send({"type": "http.response.body"})
        if scope["type"] == "websocket":
            await send({"type": "websocket.send", "text": "too late, and no harm"})
            self.close_codes.append(message["code"])


@pytest.fixture
def echo(monkeypatch):
    monkeypatch.setattr(protocols, "TIME_FOR_REQUEST", 0.5)
    monkeypatch.setattr(protocols, "TIME_TO_END", 0.5)
    app = Echo()
    config = uvicorn.Config(
        app,
        http=protocols.Requests,
        ws=protocols.Socket,
        ws_ping_interval=0.1,
        ws_ping_timeout=2,
        timeout_keep_alive=2 * TIMEOUT,
        lifespan="off",
        log_config=None,
    )
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        app.address, app.connections = listener.getsockname(), server.server_state.connections
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        eventually(lambda: server.started)
        yield app
        server.should_exit = True
        thread.join()


@pytest.mark.parametrize(
    "sent",
    [b"", REQUEST[:20], REQUEST[:-1], REQUEST + REQUEST[:20]],
    ids=["nothing", "half a head", "half a body", "half a second request"],
)
def test_a_request_that_never_comes_is_not_waited_for(echo, sent):
    with socket.create_connection(echo.address, TIMEOUT) as connection:
        connection.sendall(sent)
        assert connection.makefile("rb").read().count(b"HTTP/1.1") == sent.count(REQUEST)


def test_a_silent_socket_counts_as_broken_and_one_that_answers_pings_stays(echo):
    with (
        connect("ws://{}:{}".format(*echo.address), proxy=None) as answering,
        socket.create_connection(echo.address, TIMEOUT) as silent,
    ):
        silent.sendall(UPGRADE)
        eventually(lambda: echo.close_codes == [1006])
        answering.send("still here")
        assert answering.recv(TIMEOUT) == "still here"
    eventually(lambda: echo.close_codes == [1006, 1000])


def test_a_dead_socket_is_noticed_in_time_to_count_as_evidence():
    longest = pings.PING_EVERY + 1 + pings.TIME_FOR_PONG  # a ping waits for a whole second
    assert longest < evidence.AROUND.total_seconds()


def test_no_pong_goes_before_the_first_message(echo):
    with connect("ws://{}:{}".format(*echo.address), proxy=None) as page:
        page.send("ping")
        page.send("the table")
        assert page.recv(TIMEOUT) == "the table"
        page.send("ping")
        word, milliseconds = page.recv(TIMEOUT).split()
    assert (word, int(milliseconds) / 1000) == ("pong", pytest.approx(time.time(), abs=TIMEOUT))


def test_answers_that_are_never_read_get_a_socket_dropped(echo):
    burst = Frame(Opcode.PING, b"x" * 125).serialize(mask=True) * 100
    with socket.create_connection(echo.address, TIMEOUT) as connection:
        connection.sendall(UPGRADE)
        assert connection.recv(12) == b"HTTP/1.1 101"
        server_side = connection_of(echo)
        server_side.loop.call_soon_threadsafe(server_side.stop_keepalive)  # or that would drop it
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(2000):
                connection.sendall(burst)
                time.sleep(0.005)  # too slow for the limit on unhandled messages


def test_a_socket_that_will_not_read_its_close_is_dropped(echo):
    with socket.create_connection(echo.address, TIMEOUT) as connection:
        connection.sendall(UPGRADE)
        assert connection.recv(12) == b"HTTP/1.1 101"
        connection.sendall(Frame(Opcode.TEXT, b"say much, and close").serialize(mask=True))
        eventually(lambda: echo.close_codes == [1000] and not echo.connections)


def test_a_closed_socket_is_freed_without_a_garbage_collection(echo, no_collections):
    with connect("ws://{}:{}".format(*echo.address), proxy=None):
        parts = [weakref.ref(connection_of(echo)), weakref.ref(connection_of(echo).conn)]
    eventually(lambda: [part() for part in parts] == [None, None])
