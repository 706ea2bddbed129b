"""Connections that go quiet. The waits are minutes long, so this server is given short ones."""

import asyncio
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from websockets.frames import Frame, Opcode

from games.models import Drop
from games.moderation import evidence
from tests.support.players import pushed
from tests.support.site import TIMEOUT, Site, eventually
from tests.support.tables import begin
from zouave_site.server import daphne
from zouave_site.server.layer import ProcessLayer

from .test_limits import raw, unread_socket
from .tweaks import (
    TWISTEDS_PATIENCE,
    break_downloads,
    make_twisted_impatient,
    ping_often,
    wait_for_no_request,
)

REQUEST = b"POST /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 2\r\n\r\nxx"


def test_a_request_that_never_comes_is_not_waited_for(transactional_db):
    starts = (b"", REQUEST[:20], REQUEST[:-1], REQUEST + REQUEST[:20])
    with Site(tweaks=[wait_for_no_request]) as site, ExitStack() as stack:
        connections = {sent: stack.enter_context(raw(site)) for sent in starts}
        for sent, connection in connections.items():
            connection.sendall(sent)

        for sent, connection in connections.items():
            assert read_to_the_end(connection).count(b"HTTP/1.1") == sent.count(REQUEST)


def test_an_idle_connection_is_not_closed_by_twisteds_shorter_wait(transactional_db):
    with Site(tweaks=[make_twisted_impatient]) as site, raw(site) as connection:
        time.sleep(5 * TWISTEDS_PATIENCE)
        connection.sendall(REQUEST)
        assert connection.recv(8) == b"HTTP/1.1"


def test_every_download_that_breaks_is_cut_off_and_logged(transactional_db, ann):
    with Site(tweaks=[break_downloads]) as site:
        for _ in range(2):  # the second shows that daphne still attends to its connections
            with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
                site.visitor(ann).get("/accounts/data.json")
        assert site.log.count("RuntimeError: The download broke.") == 2


def read_to_the_end(connection):
    heard = b""
    try:
        while more := connection.recv(65536):
            heard += more
    except ConnectionResetError:
        pass
    return heard


def test_a_silent_socket_counts_as_broken_and_one_that_answers_pings_stays(
    transactional_db, ann, ben
):
    game = begin(ann, ben)
    with (
        Site(tweaks=[ping_often]) as site,
        site.visitor(ben).watch(game) as answering,
        unread_socket(site, game, site.visitor(ann).headers["Cookie"]),
    ):
        assert [drop.seat.user for drop in eventually(Drop.objects.all)] == [ann]
        site.visitor(ann).act(game, 0, do="lift")
        pushed(answering, 1)


def test_a_dead_socket_is_noticed_in_time_to_count_as_evidence():
    longest = daphne.PING_INTERVAL + 2 + daphne.PING_TIMEOUT  # daphne looks every two seconds
    assert longest < evidence.AROUND.total_seconds()


def test_no_pong_goes_before_the_first_table(site, ann, ben):
    with site.visitor(ann).watch(begin(ann, ben)) as page:
        page.send("ping")
        assert 'id="table"' in page.recv(TIMEOUT)
        word, milliseconds = page.recv(TIMEOUT).split()
    assert (word, int(milliseconds) / 1000) == ("pong", pytest.approx(time.time(), abs=TIMEOUT))


def test_answers_that_are_never_read_get_a_socket_dropped(site, ann, ben):
    burst = Frame(Opcode.PING, b"x" * 125).serialize(mask=True) * 50
    with unread_socket(site, begin(ann, ben, listed=True)) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(4000):
                connection.sendall(burst)
                time.sleep(0.003)  # too slow for the limit on what comes at once


def test_a_push_that_crosses_with_a_disconnect_leaves_no_queue_behind():
    async def cross():
        layer = ProcessLayer()
        channel = await layer.new_channel()
        await layer.group_add("table", channel)
        receiving = asyncio.create_task(layer.receive(channel))
        await layer.group_send("table", {"type": "table.changed"})
        await receiving  # so the consumer, as it ends, has no wait to cancel
        await layer.group_discard("table", channel)
        return dict(layer.queues)

    with ThreadPoolExecutor() as threads:  # a browser test may have left a loop on this one
        assert threads.submit(asyncio.run, cross()).result() == {}
