"""What one client can ask of the server."""

import mmap
import socket
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from games import limits
from games.models import Game
from tests.support.players import Player, pushed
from tests.support.site import TIMEOUT, attribute, eventually
from tests.support.tables import begin

POST = b"POST /accounts/login/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
BODY = 64 * 1024


def raw(site):
    return socket.create_connection(("127.0.0.1", site.port), timeout=TIMEOUT)


def close_code(connection):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            connection.recv(TIMEOUT)
    return closed.value.rcvd and closed.value.rcvd.code


def memory(site):
    status = Path(f"/proc/{site.process.pid}/statm")
    if not status.exists():
        pytest.skip("This reads a process's memory from Linux's /proc.")
    return int(status.read_text().split()[1]) * mmap.PAGESIZE


def test_a_large_body_is_refused_before_it_is_sent(site):
    for start in (
        b"Content-Length: %d\r\n\r\n" % (BODY + 1),
        b"Content-Length: 100000000\r\nExpect: 100-continue\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n" + (b"400\r\n" + b"x" * 1024 + b"\r\n") * 65,
    ):
        with raw(site) as connection:
            connection.sendall(POST + start)
            assert connection.recv(4096).startswith(b"HTTP/1.1 413")
            with pytest.raises(ConnectionResetError):  # the server hangs up
                connection.recv(1)

    visitor = site.visitor()
    assert "64 KB" in visitor.post("/accounts/login/", login="x" * 1_000_000).text
    assert visitor.post("/accounts/login/", login="x" * (BODY - len("login="))).status_code == 200


def test_an_endless_header_is_refused(site):
    with raw(site) as connection:
        connection.sendall(POST + b"Cookie: " + b"x" * 16 * 1024)
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_a_large_socket_message_ends_the_socket(site, ann, ben):
    game, visitor = begin(ann, ben), site.visitor(ann)
    for message in ("x" * 1025, ["x" * 100] * 11, [""] * 2000):
        with visitor.watch(game) as connection:
            assert len(connection.recv(TIMEOUT)) > 1024  # the limit holds one way only
            connection.send("x" * 1024)
            connection.send("ping")
            assert connection.recv(TIMEOUT).startswith("pong")
            with pytest.raises(ConnectionClosed):  # noqa: PT012
                connection.send(message)
                connection.recv(TIMEOUT)


def handshake(path, origin, cookie=""):
    return (
        f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nOrigin: {origin}\r\nCookie: {cookie}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    ).encode()


def unread_socket(site, game, cookie=""):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(TIMEOUT)
    connection.connect(("127.0.0.1", site.port))
    connection.sendall(handshake(f"/ws/games/{game.pk}/", site.url, cookie))
    assert connection.recv(12) == b"HTTP/1.1 101"
    return connection


@pytest.mark.parametrize(
    "frame",
    [Frame(Opcode.PING, b"x" * 125), Frame(Opcode.TEXT, b"ping"), Frame(Opcode.TEXT, b"seen 1")],
    ids=["unread answers", "unread pongs", "unhandled messages"],
)
def test_a_socket_that_never_reads_is_dropped_before_it_grows_memory(site, ann, ben, frame):
    game = begin(ann, ben, listed=True)
    burst = frame.serialize(mask=True) * 1000
    with unread_socket(site, game) as connection:
        before = memory(site)
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(50_000_000 // len(burst)):
                connection.sendall(burst)
    assert memory(site) - before < 20_000_000
    assert attribute(site.visitor(ann).act(game, 0, do="lift").text, "version") == "1"


def test_an_account_has_fifty_sockets_and_gets_closed_ones_back(site, ann, ben):
    game, visitor = begin(ann, ben), site.visitor(ann)
    with ExitStack() as stack:
        sockets = [stack.enter_context(visitor.watch(game)) for _ in range(50)]
        for each in sockets:
            pushed(each, 0)
        with visitor.watch(game) as one_more:
            assert close_code(one_more) == 4429
        with site.visitor(ben).watch(game) as anothers:
            pushed(anothers, 0)

        def is_let_in():
            with suppress(ConnectionClosed), visitor.watch(game) as in_its_place:
                return pushed(in_its_place, 0)

        sockets[0].close()  # which returns before the server has finished with it
        eventually(is_let_in)


def test_an_address_has_five_hundred_sockets(site, ann, ben):
    game = begin(ann, ben, listed=True)
    with ExitStack() as stack:
        for _ in range(499):
            stack.enter_context(unread_socket(site, game))
        pushed(stack.enter_context(site.visitor().watch(game)), 0)
        with site.visitor().watch(game) as one_more:
            assert close_code(one_more) == 4429
        with Player(site.url, source="127.0.0.2").watch(game.get_absolute_url()) as anothers:
            pushed(anothers, 0)


def test_an_ipv6_home_is_one_address():
    assert limits.network_of("2001:db8::1") == limits.network_of("2001:db8::2")
    assert limits.network_of("2001:db8::1") != limits.network_of("2001:db8:0:1::1")
    assert limits.network_of("::ffff:127.0.0.2") == limits.network_of("127.0.0.2")


def test_actions_are_limited_for_each_player_and_for_a_while(time, client_of, ann, ben):
    game = begin(ann, ben)

    def lift(client):
        asked = {"do": "lift", "version": 0}
        return client.post(f"/games/{game.pk}/act/", asked, headers={"HX-Request": "true"})

    for _ in range(200):
        limits.ACTIONS.spend(ann.pk)
    assert "more than 200 actions in ten seconds" in lift(client_of(ann)).headers["HX-Trigger"]
    assert "more than" not in lift(client_of(ben)).headers["HX-Trigger"]
    time.passes(seconds=10)
    assert "HX-Trigger" not in lift(client_of(ann)).headers


def test_a_days_count_outlasts_a_flood_of_short_ones(time):
    for _ in range(10):
        limits.REPORTS.spend(0)
    for _ in range(25):
        for player in range(1000):
            limits.ACTIONS.spend(player)
        time.traveller.shift(10)
    with pytest.raises(limits.TooFast):
        limits.REPORTS.spend(0)


def test_messages_are_limited(time, client_of, ann, ben):
    game, client = begin(ann, ben), client_of(ann)
    replies = [client.post(f"/games/{game.pk}/talk/", {"text": f"No. {n}"}) for n in range(21)]
    assert [reply.status_code for reply in replies] == [302] * 20 + [200]
    assert "more than 20 messages in a minute" in replies[-1].text


def test_new_tables_and_open_tables_are_limited(time, client_of, ann):
    client = client_of(ann)

    def open_tables(count):
        replies = [client.post("/games/new/", {"seats": 2, "pack": 52}) for _ in range(count)]
        return replies[-1].text

    assert "more than 60 new tables in an hour" in open_tables(61)
    time.passes(hours=1)
    assert "You sit at 100 tables already" in open_tables(41)
    assert Game.objects.count() == 100
