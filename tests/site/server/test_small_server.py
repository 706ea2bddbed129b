"""Ordinary use must fit on a small machine."""

import json
import re
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path

import pytest
from django.db import connection

from games.models import Deal, Game, Move, Seat
from tests.support.players import Player
from tests.support.site import REAL_SERVER, Site, attribute
from tests.support.tables import PASSWORD, begin, play_rightly

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.thorough
MB = 1_000_000


@pytest.fixture
def site(transactional_db):
    """With the real cost of a password."""
    with Site(REAL_SERVER) as running:
        yield running
        assert "Traceback" not in running.log


def peak_memory(site):
    status = Path(f"/proc/{site.process.pid}/status")
    if not status.exists():
        pytest.skip("This reads a process's memory from Linux's /proc.")
    return int(re.search(r"VmHWM:\s+(\d+)", status.read_text())[1]) * 1024


def test_sixty_sign_ins_at_once_fit_in_512_mb_and_hold_up_no_move(site, ann, ben):
    game, visitor = begin(ann, ben), site.visitor(ann)
    peak_memory(site)
    resource.prlimit(site.process.pid, resource.RLIMIT_DATA, (512 * 2**20,) * 2)

    def sign_in(number):
        player, name = Player(site.url, source=f"127.0.1.{number + 1}"), f"Nobody{number}"
        player.http.timeout = 120
        return player.post("/accounts/login/", login=name if number else "Ben", password=PASSWORD)

    with ThreadPoolExecutor(60) as threads:
        burst = [threads.submit(sign_in, number) for number in range(60)]
        wait(burst, return_when=FIRST_COMPLETED)
        assert attribute(visitor.act(game, 0, do="lift").text, "version") == "1"
        assert sum(not each.done() for each in burst) > 20  # the move went past them

    assert [each.result().status_code for each in burst] == [302] + [200] * 59
    assert peak_memory(site) < 300 * MB


def test_a_download_of_many_games_takes_no_more_memory_than_one_of_few(site, ann, ben):
    game, visitor = begin(ann, ben), site.visitor(ann)
    play_rightly(game)
    visitor.get("/accounts/data.json")
    before = peak_memory(site)
    copy_game(game, times=500)

    games = json.loads(visitor.get("/accounts/data.json").content)["games"]

    assert len(games) == 501
    assert peak_memory(site) - before < 15 * MB


def copy_game(game, times):
    with connection.cursor() as cursor:
        for model, key in ((Game, "id"), (Deal, "game_id"), (Seat, "game_id"), (Move, "game_id")):
            fields = model._meta.concrete_fields
            rest = ", ".join(f'"{f.column}"' for f in fields if f.column not in ("id", key))
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({key}, {rest}) "
                f"WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < {times}) "
                f"SELECT 'copy' || i, {rest} FROM {model._meta.db_table}, n WHERE {key} = %s",
                [game.pk],
            )
