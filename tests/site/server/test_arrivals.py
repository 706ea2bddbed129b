"""Taps at a real server that is busy or stalled."""

import asyncio
import fcntl
import re
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from django.utils import timezone

from tests.support.players import Player, two_players, version
from tests.support.site import TIMEOUT, Site, attribute, eventually
from zouave_site.server import arrivals, handler

from .test_faults import database_of
from .tweaks import hold_the_rules_page

pytestmark = pytest.mark.own_site


@contextmanager
def frozen(site):
    site.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        site.process.send_signal(signal.SIGCONT)


def glance_game(url):
    """Its address, and its players in playing order. A card has three seconds, and two more."""
    ann, ben = (Player(url).signed_up(name) for name in ("Ann", "Ben"))
    table = ann.post("/games/new/", seats=2, pack=28, glance="on", snap=3).headers["Location"]
    ben.post(f"{table}join/")
    return (table, ann, ben) if attribute(ann.look(table), "seat") == "0" else (table, ben, ann)


def tapped_in_a_freeze(site, seconds, tap):
    with ThreadPoolExecutor() as finger, frozen(site):
        reply = finger.submit(tap)
        time.sleep(seconds)
    return reply.result()


def test_a_call_that_reached_a_frozen_server_in_time_counts(own_site, data):
    table, first, second = glance_game(own_site.url)
    first.act(table, 0, do="lift"), first.act(table, 1, on="own")
    second.post(f"{table}look/", version=2)

    reply = tapped_in_a_freeze(own_site, 6.5, lambda: second.act(table, 2, do="call"))

    assert (version(reply.text), reply.headers.get("HX-Trigger")) == (3, None)
    with database_of(data) as database:
        times = "SELECT arrived_at < deadline, deadline < at FROM games_move WHERE number = 2"
        assert database.execute(times).fetchone() == (1, 1)


def test_one_servers_clock_does_not_pass_a_tap_that_another_has_yet_to_read(shared):
    with Site(**shared) as stalling, Site(**shared):
        table, first, _ = glance_game(stalling.url)
        first.act(table, 0, do="lift")
        time.sleep(0.5)  # so that the freeze is not likely to catch it holding a lock

        reply = tapped_in_a_freeze(stalling, 6, lambda: first.act(table, 1, on="own"))

        assert (version(reply.text), reply.headers.get("HX-Trigger")) == (2, None)


def test_the_others_do_not_wait_for_a_server_that_was_told_to_stop(shared):
    def count():
        return database.execute("SELECT count(*) FROM games_server").fetchone()[0]

    with Site(**shared), Site(**shared) as leaving, database_of(shared) as database:
        eventually(lambda: count() == 2)
        leaving.stop()
        assert count() == 1


def test_a_move_does_not_wait_behind_pages(ready):
    with Site(tweaks=[hold_the_rules_page], **ready) as site, ExitStack() as stack:
        table, first, _ = two_players(site.url)
        held = stack.enter_context((ready["ZOUAVE_DATA_DIR"] / "held.lock").open("a"))
        fcntl.flock(held, fcntl.LOCK_EX)
        readers = [socket.create_connection(("127.0.0.1", site.port)) for _ in range(30)]
        assert len(readers) > handler.THREADS
        for reader in map(stack.enter_context, readers):
            reader.sendall(b"GET /rules/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")

        assert version(first.act(table, 0, do="lift").text) == 1

        held.close()
        readers[-1].settimeout(TIMEOUT)
        assert readers[-1].recv(12) == b"HTTP/1.1 200"


def test_a_tables_taps_are_answered_in_order_and_hold_the_clock_until_they_are(monkeypatch):
    monkeypatch.setattr(arrivals, "here", arrivals.Arrivals())
    answered, may_go_on, never = [], asyncio.Event(), asyncio.Event()

    async def pages(scope, receive, send):
        if scope["name"] == "slow":
            await may_go_on.wait()
        answered.append(scope["name"])
        await send({})

    async def a_reader_who_never_reads(message):
        await never.wait()

    async def answered_until():
        await asyncio.sleep(0.01)
        arrivals.here.beat()
        return arrivals.here.answered_until()

    async def tap_three_times():
        stamping = arrivals.Stamping(pages, re.compile(r"/(\w)"))
        paths = {"slow": "/a", "behind it": "/a", "elsewhere": "/b"}
        scopes = [{"method": "POST", "path": path, "name": name} for name, path in paths.items()]
        taps = [asyncio.create_task(stamping(s, None, a_reader_who_never_reads)) for s in scopes]
        assert await answered_until() == scopes[0]["arrived_at"]
        assert answered == ["elsewhere"]
        may_go_on.set()
        assert scopes[1]["arrived_at"] < await answered_until() <= timezone.now()
        assert answered == ["elsewhere", "slow", "behind it"]
        assert not any(tap.done() for tap in taps)

    with ThreadPoolExecutor() as thread:  # a browser test may have left its loop on this one
        thread.submit(asyncio.run, tap_three_times()).result()
