"""Real faults in real processes. `make faults` is the long run."""

import os
import signal
import sqlite3
import time
from contextlib import closing, contextmanager, suppress

import pytest

from tests.support.load import Load
from tests.support.players import Player, pushed, right_action, two_players, version
from tests.support.site import Site, attribute, eventually
from tests.support.tweaks import never_catch_up

pytestmark = pytest.mark.own_site

KILLS = int(os.environ.get("KILLS", 4))
RESTARTS = int(os.environ.get("RESTARTS", 1))


@contextmanager
def database_of(settings):
    if url := settings.get("DATABASE_URL"):
        import psycopg

        session = psycopg.connect(url)
    else:
        session = sqlite3.connect(settings["ZOUAVE_DATA_DIR"] / "zouave.sqlite3", timeout=30)
    with closing(session):
        yield session


def reaches(player, table, wanted):
    """Against a bot: take any turn, and say whether the game has come so far."""
    page = player.look(table)
    if attribute(page, "turn") == attribute(page, "seat"):
        player.act(table, version(page), **right_action(page))
    return version(page) >= wanted or attribute(page, "status") == "over"


def test_killing_the_server_under_load_loses_no_acknowledged_action(either, dice):
    with Site(**either) as site:
        lone = Player(site.url).signed_up("Lone")
        against_bot = lone.open_table(bots=1)
        with Load(*[site.url] * 4) as load:
            for _ in range(KILLS):
                load.goes_on()
                reaches(lone, against_bot, 0)  # which leaves the bot a move to make
                time.sleep(dice.random() / 2)
                site.kill()
                site.start()
        wanted = version(lone.look(against_bot)) + 5
        eventually(lambda: reaches(lone, against_bot, wanted))
        assert "Traceback" not in site.log


@pytest.mark.parametrize("service", ["redis", "postgres"])
def test_restarting_a_service_loses_nothing_and_pages_catch_up(shared, service, request):
    service = request.getfixturevalue(service)
    with Site(**shared) as one, Site(**shared) as other:
        table, first, second = two_players(one.url)
        second.url = other.url
        with second.watch(table) as socket, Load(one.url, other.url) as load:
            for _ in range(RESTARTS):
                load.goes_on()
                service.stop()
                time.sleep(1)
                service.start()
                load.goes_on()
            eventually(lambda: first.act(table, 0, do="lift").status_code == 200)
            assert version(pushed(socket, 1)) == 1


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["dead", "hung"])
def test_play_goes_on_without_redis(shared, redis, fault):
    with Site(**shared) as one, Site(**shared) as other:
        table, first, second = two_players(one.url)
        second.url = other.url
        redis.process.send_signal(fault)
        try:
            with first.watch(table) as near, second.watch(table) as far:
                pushed(near, 0), pushed(far, 0)
                assert version(first.act(table, 0, do="lift").text) == 1
                assert version(pushed(near, 1)) == version(pushed(far, 1)) == 1
            Player(one.url).signed_up("Cy")
            said = [first.post(f"{table}talk/", text="Hello").status_code for _ in range(41)]
        finally:
            redis.process.kill()
        assert set(said) == {302, 200}  # the limit holds
        assert "Traceback" not in one.log + other.log


@pytest.mark.parametrize("opened", ["before", "during"])
def test_a_socket_hears_its_own_server_in_an_outage_and_the_others_after_it(shared, redis, opened):
    with (
        Site(tweaks=[never_catch_up], **shared) as one,
        Site(tweaks=[never_catch_up], **shared) as other,
    ):
        table, first, second = two_players(one.url)
        if opened == "during":
            redis.stop()
        with second.watch(table) as socket:
            pushed(socket, 0)
            if opened == "before":
                redis.stop()
            first.act(table, 0, do="lift")
            assert version(pushed(socket, 1)) == 1

            redis.start()
            first.url = other.url

            def hears_of_a_remark():
                first.post(f"{table}talk/", text=f"It is {time.time()}")
                with suppress(TimeoutError):
                    return socket.recv(1)

            eventually(hears_of_a_remark)
        assert "Traceback" not in one.log + other.log


def assert_unavailable(reply):
    assert reply.status_code == 503
    assert "cannot use its database" in reply.text


def test_a_stopped_database_gives_a_clear_page_and_fails_the_health_check(
    ready_on_postgres, postgres
):
    with Site(**ready_on_postgres) as site:
        table, first, _ = two_players(site.url)
        postgres.stop()
        try:
            assert_unavailable(first.act(table, 0, do="lift"))
            assert Player(site.url).get("/healthz").text == "The database does not answer.\n"
        finally:
            postgres.start()
        eventually(lambda: first.get("/healthz").status_code == 200)
        eventually(lambda: first.act(table, 0, do="lift").status_code == 200)
        assert version(first.look(table)) == 1


def test_a_locked_database_gives_a_clear_page_and_changes_nothing(either):
    with Site(**either) as site:
        table, first, _ = two_players(site.url)
        with database_of(either) as database:
            database.execute("UPDATE games_game SET listed = listed")  # and does not commit
            assert_unavailable(first.act(table, 0, do="lift"))
        assert version(first.look(table)) == 0
        assert version(first.act(table, 0, do="lift").text) == 1


def test_a_full_disk_gives_a_clear_page_and_half_writes_nothing(own_site, data):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit another process's files.")
    table, first, _ = two_players(own_site.url)
    with database_of(data) as database:  # so that every write must lengthen the log
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert version(first.act(table, 0, do="lift").text) == 1
    # Room for a part of the next write, and no more.
    room = (data["ZOUAVE_DATA_DIR"] / "zouave.sqlite3-wal").stat().st_size + 1000
    pid, unlimited = own_site.process.pid, resource.RLIM_INFINITY
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (room, unlimited))

    assert_unavailable(first.act(table, 1, on="own"))

    resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    with database_of(data) as database:
        assert database.execute("SELECT count(*) FROM games_move").fetchone() == (1,)
    assert version(first.act(table, 1, on="own").text) == 2


def test_a_game_that_raises_in_the_clock_stops_no_other(ready):
    with Site(**ready) as site:
        player = Player(site.url).signed_up("Ann")
        broken, sound = player.open_table(bots=1), player.open_table(bots=1)
        site.stop()
        broken_id = broken.split("/")[2]
        with database_of(ready) as database, database:
            database.execute("UPDATE games_deal SET deck = 'torn' WHERE game_id = ?", [broken_id])
            database.execute("UPDATE games_game SET due_at = created_at WHERE id = ?", [broken_id])
        site.start()

        eventually(lambda: f"Game {broken_id} failed" in site.log)
        wanted = version(player.look(sound)) + 5
        eventually(lambda: reaches(player, sound, wanted))
        assert player.get("/healthz").status_code == 200
