import asyncio
import pickle
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from tests.support.players import Player, pushed, right_action, two_players, version
from tests.support.site import CHECKOUT, TIMEOUT, Site, attribute, eventually, free_port, zouave
from tests.support.tweaks import attend_to_seasons_at_once, let_no_count_run_out, never_catch_up

from .test_limits import close_code
from .tweaks import use_the_stock_redis_layer

pytestmark = pytest.mark.own_site
OPEN_CLUBS = """
from games.circles import members, rounds
from tests.support.tables import make_user
users = [make_user(name) for name in ("Ann", "Ben", "Cy", "Dee", "Eve", "Fay")]
for number in range(8):
    organiser = users[number % 6]
    circle = members.create(organiser, f"Club {number}", season_rounds=1)
    for user in users:
        members.join(circle, user)
    rounds.deal(circle, organiser, 1)
"""
HTMX = {"HX-Request": "true"}


@pytest.fixture
def servers(shared):
    with two_servers(shared, [let_no_count_run_out]) as both:
        yield both


@contextmanager
def two_servers(shared, tweaks=()):
    one, other = Site(tweaks=tweaks, **shared), Site(tweaks=tweaks, **shared)
    try:
        with ThreadPoolExecutor() as threads:
            list(threads.map(Site.start, (one, other)))
        yield one, other
        assert "Traceback" not in one.log + other.log
    finally:
        one.__exit__(), other.__exit__()


def test_two_servers_start_together_on_an_empty_database_and_share_moves(on_postgres, redis):
    with two_servers(on_postgres | {"REDIS_URL": redis.url}) as (one, other):
        table, first, second = two_players(one.url)
        second.url = other.url
        with second.watch(table) as socket:
            pushed(socket, 0)
            first.act(table, 0, do="lift")
            assert version(pushed(socket, 1)) == 1


@pytest.mark.parametrize("layer", [[], [use_the_stock_redis_layer]], ids=["the site's", "stock"])
def test_channels_redis_carries_play_and_a_sign_out_between_two_servers(shared, layer):
    with two_servers(shared, [*layer, never_catch_up]) as (one, other):
        table, first, second = two_players(one.url)
        second.url = other.url
        with first.watch(table) as near, second.watch(table) as far:
            page, _ = pushed(near, 0), pushed(far, 0)
            movers = set()
            while len(movers) < 2:
                mover, at = (first, second)[int(attribute(page, "turn"))], version(page)
                mover.act(table, at, **right_action(mover.look(table)))
                page = pushed(near, at + 1)
                assert version(page) == version(pushed(far, at + 1)) == at + 1
                movers.add(mover)

            second.url = one.url
            second.post("/accounts/logout/")

            assert close_code(far) == 4401


def test_the_layer_delivers_a_message_once_in_each_process(redis):
    from redis import Redis

    from zouave_site.server.redis_layer import SharedLayer

    async def exchange():
        layers = [
            SharedLayer(hosts=[redis.url], prefix=site) for site in ("ours", "ours", "theirs")
        ]
        channels = [await layer.new_channel() for layer in layers]
        for layer, channel in zip(layers, channels, strict=True):
            await layer.group_add("table", channel)
        with Redis.from_url(redis.url) as store:
            while sum(n for _, n in store.pubsub_numsub(*store.pubsub_channels("*servers"))) < 3:
                await asyncio.sleep(0.01)

        await layers[0].group_send("table", {"n": 1})
        assert await layers[1].receive(channels[1]) == {"n": 1}
        await layers[1].group_send("table", {"n": 2})
        assert [await layers[0].receive(channels[0]) for _ in "12"] == [{"n": 1}, {"n": 2}]
        assert layers[2].queues[channels[2]].empty()

        running = [layer.listening for layer in layers]
        for task in running:
            task.cancel()
        await asyncio.wait(running)
        for layer in layers:
            await layer.redis.flush()

    with ThreadPoolExecutor() as threads:  # a browser test may have left a loop on this one
        threads.submit(asyncio.run, asyncio.wait_for(exchange(), TIMEOUT)).result()


def test_each_bot_move_is_made_by_one_server(servers, shared):
    import psycopg

    player = Player(servers[0].url).signed_up("Ann")
    tables = [player.open_table(bots=1) for _ in range(12)]
    for table in tables:
        player.act(table, 0, do="lift")  # refused where the bot is first
        player.act(table, 1, on="own")

    with psycopg.connect(shared["DATABASE_URL"], autocommit=True) as database:
        played = "SELECT count(DISTINCT game_id) FROM games_move WHERE actor = 'bot'"
        eventually(lambda: database.execute(played).fetchone() == (len(tables),))
        # A second server acting on the same due time would leave a bot no pause.
        hasty = database.execute(
            "SELECT count(*) FROM games_move a JOIN games_move b"
            " ON b.game_id = a.game_id AND b.number = a.number + 1"
            " WHERE b.actor = 'bot' AND b.at < a.at + interval '0.9 seconds'"
        )
        assert hasty.fetchone() == (0,)


def test_twenty_who_look_for_an_opponent_at_once_are_each_in_one_game(servers, shared):
    import psycopg

    players = [Player(servers[n % 2].url).signed_up(f"Keen {chr(97 + n) * 3}") for n in range(20)]
    with ThreadPoolExecutor(40) as threads:  # and each taps twice
        replies = list(threads.map(lambda player: player.post("/games/find/"), players * 2))

    tables = [reply.headers["Location"] for reply in replies]
    assert tables[:20] == tables[20:]
    assert list(Counter(tables[:20]).values()) == [2] * 10
    with psycopg.connect(shared["DATABASE_URL"]) as database:
        games = database.execute("SELECT status, count(*) FROM games_game GROUP BY status")
        assert games.fetchall() == [("playing", 30)]


def test_each_season_ends_once_on_two_servers_though_one_is_killed(shared):
    import psycopg

    assert zouave("shell", "-v0", "-c", OPEN_CLUBS, PYTHONPATH=CHECKOUT, **shared).stderr == ""
    with (
        two_servers(shared, [attend_to_seasons_at_once]) as (one, _),
        psycopg.connect(shared["DATABASE_URL"], autocommit=True) as database,
    ):

        def count(rows):
            return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

        for stage in ("rounds", "final"):
            due = f"games_season WHERE stage = '{stage}'"
            assert count(due) == 8
            database.execute("UPDATE games_season SET closes_at = now(), due_at = now()")
            eventually(lambda due=due: count(due) < 8)
            one.kill()
            one.start()
            eventually(lambda due=due: count(due) == 0)

        assert count("games_game WHERE round IS NULL") == 8 * 3
        assert count("games_score WHERE points IS NULL") == 0
        for kind, told in (("finalist", 4), ("crowned", 6)):
            assert count(f"games_notice WHERE medium = 'site' AND kind = '{kind}'") == 8 * told


def test_rate_limits_are_shared(servers):
    def try_password(server):
        return Player(server.url).post("/accounts/login/", login="Ann", password="a guess").text

    assert all("do not match" in try_password(servers[0]) for _ in range(5))
    assert "Too many failed tries" in try_password(servers[1])


def test_without_redis_a_second_server_refuses_to_start(either):
    with Site(**either):
        second = zouave("serve", "--port", free_port(), **either)
    assert second.returncode == 1
    assert "Another server is using this site's data" in second.stderr


def test_a_second_machine_is_refused_too_even_after_postgres_restarts(
    ready_on_postgres, postgres, tmp_path
):
    import psycopg

    with Site(**ready_on_postgres):
        postgres.stop()
        postgres.start()
        with psycopg.connect(ready_on_postgres["DATABASE_URL"], autocommit=True) as database:
            held = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"
            eventually(lambda: database.execute(held).fetchone())
        elsewhere = ready_on_postgres | {"ZOUAVE_DATA_DIR": tmp_path / "elsewhere"}
        second = zouave("serve", "--port", free_port(), **elsewhere)
    assert "Another server is using this site's data" in second.stderr


def test_a_second_machine_needs_the_first_ones_keys(shared, tmp_path):
    elsewhere = shared | {"ZOUAVE_DATA_DIR": tmp_path / "elsewhere"}
    with Site(**shared) as one:
        player = Player(one.url).signed_up("Ann")
        assert "copy the *-key files" in zouave("serve", "--port", free_port(), **elsewhere).stderr

        for key in shared["ZOUAVE_DATA_DIR"].glob("*-key"):
            (tmp_path / "elsewhere" / key.name).write_text(key.read_text())
        with Site(**elsewhere) as other:
            player.url = other.url
            assert player.get("/games/new/").status_code == 200


def test_nothing_that_redis_holds_is_unpickled(shared, redis, tmp_path):
    from redis import Redis

    mark = tmp_path / "unpickled"

    class Marker:
        def __reduce__(self):
            return Path.touch, (mark,)

    with Site(**shared) as site, Redis.from_url(redis.url) as store:
        Player(site.url).signed_up("Ann")
        counts = store.keys()
        assert counts
        store.mset(dict.fromkeys(counts, pickle.dumps(Marker())))

        Player(site.url).signed_up("Ben")

    assert not mark.exists()


def test_a_suspension_on_one_server_closes_sockets_on_another(servers, shared):
    table, first, second = two_players(servers[0].url)
    moderator = Player(servers[0].url).signed_up("Mona")
    zouave("moderator", "Mona", **shared)
    first.post(f"{table}report/", statement="Look at this.")
    case = "/admin/games/dispute/1/change/"
    name = re.search(r"<h1><bdi>(\w+)", second.look("/accounts/"))[1]
    sanction = re.search(rf'value="(suspend:\d+)"[^>]*>\s*Suspend {name}', moderator.look(case))[1]
    second.url = servers[1].url

    with second.watch(table) as socket:
        pushed(socket, 0)
        moderator.post(case, sanction=sanction, why="Cheating.")

        assert close_code(socket) == 4401


def test_two_servers_give_one_try_at_one_deal_one_look_and_equal_play(servers):
    def at_both(player, request):
        """The same request at both servers at once."""
        twins = [Player(server.url) for server in servers]
        for twin in twins:
            twin.http.cookies = player.http.cookies
        with ThreadPoolExecutor() as threads:
            return list(threads.map(request, twins))

    def cards_met(player):
        [table] = {r.headers["Location"] for r in at_both(player, lambda p: p.post("/today/"))}
        page, met = player.look(table), []
        while (at := version(page)) < 25 and attribute(page, "status") == "playing":
            if 'id="watch"' in page:
                look = partial(Player.post, path=f"{table}look/", headers=HTMX, version=at)
                began = {re.search('data-began="(.*?)"', r.text)[1] for r in at_both(player, look)}
                assert len(began) == 1
                page = player.act(table, at, do="stand").text
            else:
                holding = 'data-pile="hand" data-card' in page
                page = player.act(table, at, on="own", do="place" if holding else "lift").text
            met.append(re.findall(r'data-pile="[^"]+" data-card="\w+"', page))
        return met

    ann, ben = (
        Player(one.url).signed_up(n) for one, n in zip(servers, ("Ann", "Ben"), strict=True)
    )

    assert cards_met(ann) == cards_met(ben) != []
