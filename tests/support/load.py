"""Games played as fast as a site allows, with a note of each action that it acknowledged."""

import json
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import httpx

from games.rules.record import read_record

from .players import Player, right_action, version
from .site import attribute, eventually

GIVE_UP_AFTER = 900  # seconds, whatever becomes of the test
STUCK_AFTER = 90


class Pair:
    """Two people who play game after game, and try again whenever the site fails them."""

    def __init__(self, url, number, winding_down):
        self.people = [Player(url).signed_up(f"{name}{number}") for name in ("Ann", "Ben")]
        self.winding_down = winding_down
        self.plays_to_the_end = number == 0  # the others leave their last game
        self.acknowledged = defaultdict(dict)  # by table and by the action's number
        self.count = 0
        self.table = None
        self.waiting = self.people[1]  # whoever played last
        self.moved_at = time.monotonic()
        self.stop_at = self.moved_at + GIVE_UP_AFTER

    def play(self):
        while self.table or not self.winding_down.is_set():
            if time.monotonic() > self.stop_at:
                raise TimeoutError
            assert time.monotonic() < self.moved_at + STUCK_AFTER, f"{self.table} is stuck."
            try:
                self.play_on()
            except httpx.TransportError:
                time.sleep(0.1)
            except httpx.HTTPStatusError as error:
                assert error.response.status_code == 503  # noqa: PT017
                time.sleep(0.1)

    def play_on(self):
        """To the end of a turn."""
        host, guest = self.people
        self.table = self.table or host.open_table()
        player = guest if self.waiting is host else host
        page = player.look(self.table)
        if attribute(page, "status") == "waiting":
            guest.post(f"{self.table}join/")
            return
        if attribute(page, "status") == "over":
            self.table = None
            self.people.reverse()  # each may open only so many tables an hour
            return
        if self.winding_down.is_set() and not self.plays_to_the_end:
            host.post(f"{self.table}leave/")
            return
        self.waiting = player
        while (seat := attribute(page, "turn")) == attribute(page, "seat"):
            action = right_action(page)
            reply = player.act(self.table, version(page), **action).raise_for_status()
            if "HX-Trigger" in reply.headers:  # refused, as too fast or as made already
                time.sleep(0.2)
                return
            # Were a number acknowledged twice, the first action would have been lost.
            assert version(page) not in self.acknowledged[self.table]
            self.acknowledged[self.table][version(page)] = {"seat": int(seat), **action}
            self.count, self.moved_at = self.count + 1, time.monotonic()
            page = reply.text

    def check(self):
        for table, acknowledged in self.acknowledged.items():
            record = self.people[0].get(f"{table}record.json").raise_for_status().content
            *_, last = read_record(record).positions()
            assert last.order, f"{table} does not replay to an end."
            actions = json.loads(record)["actions"]
            for number, action in acknowledged.items():
                assert action.items() <= actions[number].items()


class Load:
    """When the block ends, every game is ended and checked against its record."""

    def __init__(self, *urls):
        self.winding_down = threading.Event()
        self.pairs = [Pair(url, number, self.winding_down) for number, url in enumerate(urls)]

    def __enter__(self):
        self.threads = ThreadPoolExecutor(len(self.pairs))
        self.playing = [self.threads.submit(pair.play) for pair in self.pairs]
        return self

    def __exit__(self, failure, *details):
        self.winding_down.set()
        for pair in self.pairs if failure else ():
            pair.stop_at = 0
        self.threads.shutdown()
        if failure:
            return
        for pair, playing in zip(self.pairs, self.playing, strict=True):
            playing.result()
            pair.check()
        games = sum(len(pair.acknowledged) for pair in self.pairs)
        print(f"{sum(pair.count for pair in self.pairs)} actions acknowledged in {games} games.")

    def goes_on(self):
        """Wait until every pair has had more actions acknowledged."""
        for pair, playing in zip(self.pairs, self.playing, strict=True):
            wanted = pair.count + 3
            eventually(lambda p=pair, f=playing, n=wanted: f.done() or p.count >= n)
            assert not playing.done(), playing.result()
