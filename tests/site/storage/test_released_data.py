import json
from zipfile import ZipFile

import pytest

from tests.site.released import BACKUPS, FOLDER
from tests.support.players import Player, version
from tests.support.site import CHECKOUT, REAL_SERVER, Site, Visitor, attribute, eventually, zouave

from .test_backups import sql

pytestmark = pytest.mark.own_site

PRINT_REPLAYS = "from tests.site.released.replays import replays; print(replays())"
END_THE_ROUND = """
from games.circles import overview, rounds, schedule
from games.play import taps
circle = Circle.objects.get(pk=1)
print(schedule.next_round(circle).games_to_wait_for())
for user_id in (1, 2):
    taps.leave(circle.games.get(ended_at=None), user_id)
print(schedule.next_round(circle).games_to_wait_for())
rounds.deal(circle, circle.organiser, 5)
page = overview.Overview(circle.memberships.first())
for race in page.races:
    print(race.season, race.season.dealt, "of", race.season.length)
print(*page.roll)
"""
COPY_AFRESH = """
from games.play import results
from games.play.table import Table
for table in map(Table, Game.objects.filter(ended_at__isnull=False, started_at__isnull=False)):
    results.copy_result(table)
    Seat.objects.bulk_update(table.seats, results.COPIED)
"""


@pytest.mark.usefixtures("collected")
@pytest.mark.parametrize("backup", BACKUPS, ids=lambda backup: backup.stem)
@pytest.mark.parametrize(
    "new_site",
    [pytest.param("data", marks=pytest.mark.main), "on_postgres"],
    ids=["sqlite", "postgres"],
)
def test_a_released_site_migrates_replays_the_same_and_plays_on(backup, new_site, request):
    settings = request.getfixturevalue(new_site)
    stored = json.loads(backup.with_suffix(".json").read_text())
    assert zouave("restore", backup, **settings).stderr == ""

    # Before a server runs, since by now it may have a round to deal.
    assert zouave("migrate", **settings).returncode == 0
    replayed = zouave("shell", "-v0", "-c", PRINT_REPLAYS, PYTHONPATH=CHECKOUT, **settings)
    assert json.loads(replayed.stdout) == stored

    with Site(**settings) as site:
        seated = {name for game in stored.values() for name in game["players"]}
        names = {"Ann", "Ben", "Cy", "Mona", *seated & {"Gus", "Ivy", "Jo", "Kit"}}
        players = {name: Player(site.url).signed_in(name) for name in names}
        assert {player.get("/").status_code for player in players.values()} == {200}
        assert "Ben" in players["Mona"].look("/admin/games/dispute/")
        statuses = set()
        for game_id, game in stored.items():
            table = f"/games/{game_id}/"
            is_run = game["players"][1].startswith("Bot ")  # which may be its player's secret still
            page = players[game["players"][0] if is_run else "Mona"].look(table)
            statuses.add(attribute(page, "status"))
            if "data-veiled" in page:
                looker = players["Ann"]
                looker.post(f"{table}look/", version=version(page))
                assert "data-veiled" not in looker.act(table, version(page), do="stand").text
            elif turn := attribute(page, "turn"):
                holding = 'data-pile="hand" data-card' in page
                action = {"on": "own"} if holding else {"do": "lift"}
                player = players[game["players"][int(turn)]]
                assert version(player.act(table, version(page), **action).text) == version(page) + 1
        assert statuses == {"playing", "over"}

        Player(site.url).signed_up("Dee").open_table(bots=1)  # new rows find free ids
        assert "Traceback" not in site.log


def test_the_results_of_stored_games_are_copied_as_a_new_games_are(data):
    ZipFile(FOLDER / "1.3.0.zip").extractall(data["ZOUAVE_DATA_DIR"])
    database = data["ZOUAVE_DATA_DIR"] / "zouave.sqlite3"
    places = "SELECT id, place FROM games_seat ORDER BY id"
    copies = "SELECT final_place, fate, points, most_points FROM games_seat ORDER BY id"
    before = sql(database, places)

    assert zouave("migrate", **data).returncode == 0
    migrated = sql(database, copies)
    assert zouave("shell", "-v0", "-c", COPY_AFRESH, **data).stderr == ""

    assert sql(database, copies) == migrated
    assert sql(database, places) == before
    assert {fate for _, fate, *_ in migrated} == {"won", "zouaved", ""}


def test_a_running_game_with_no_standing_is_given_the_one_that_play_gave_it(data):
    ZipFile(FOLDER / "1.3.0.zip").extractall(data["ZOUAVE_DATA_DIR"])
    database = data["ZOUAVE_DATA_DIR"] / "zouave.sqlite3"
    of_play = "json_remove(coalesce(standing, '{}'), '$.placed', '$.left', '$.away')"
    standings = f"SELECT id, {of_play} FROM games_game ORDER BY id"
    played = sql(database, standings)
    sql(database, "UPDATE games_game SET standing = NULL WHERE status = 'playing'")
    assert sql(database, standings) != played

    assert zouave("migrate", **data).returncode == 0

    assert sql(database, standings) == played


@pytest.mark.parametrize("release", ["1.2.0", "1.3.0"])
def test_a_stored_time_zone_stays_unless_it_is_known_to_follow_the_browser(release, data):
    ZipFile(FOLDER / f"{release}.zip").extractall(data["ZOUAVE_DATA_DIR"])
    database = data["ZOUAVE_DATA_DIR"] / "zouave.sqlite3"
    sql(database, "UPDATE accounts_user SET time_zone = 'Asia/Tokyo' WHERE id IN (2, 8)")

    assert zouave("migrate", **data).returncode == 0

    zones = sql(database, "SELECT time_zone, chose_time_zone FROM accounts_user ORDER BY id")
    assert zones[:2] == [("", False), ("Asia/Tokyo", True)]
    assert zones[6] == ("Europe/Riga", True)
    assert zones[7:] == ([("Asia/Tokyo", False)] if release == "1.3.0" else [])  # a guest's


def test_an_inboxs_failures_pass_to_its_waiting_notices(data):
    ZipFile(FOLDER / "1.3.0.zip").extractall(data["ZOUAVE_DATA_DIR"])
    database = data["ZOUAVE_DATA_DIR"] / "zouave.sqlite3"
    [(user_id,)] = sql(database, "SELECT max(user_id) FROM games_notice WHERE medium = 'push'")
    sql(database, "DELETE FROM games_inbox")
    sql(
        database,
        "INSERT INTO games_inbox (user_id, medium, frequency, failures) "
        f"VALUES ({user_id}, 'push', 'at_once', 4)",
    )

    assert zouave("migrate", **data).returncode == 0

    failing = "SELECT DISTINCT user_id, medium, failures FROM games_notice WHERE failures"
    assert sql(database, failing) == [(user_id, "push", 4)]


def stored_values(database):
    """Each column's values, beside their rows' ids."""
    columns = """SELECT t.name, c.name, k.name
        FROM sqlite_master t, pragma_table_info(t.name) c, pragma_table_info(t.name) k
        WHERE t.type = 'table' AND k.pk"""
    return {
        f"{table}.{column}": set(sql(database, f'SELECT "{key}", "{column}" FROM {table}'))
        for table, column, key in sql(database, columns)
    }


def test_upgrading_1_2_0_changes_no_stored_value_but_those_that_it_stores_another_way(data):
    ZipFile(FOLDER / "1.2.0.zip").extractall(data["ZOUAVE_DATA_DIR"])
    database = data["ZOUAVE_DATA_DIR"] / "zouave.sqlite3"
    names = "SELECT DISTINCT user_id, key, forbidden FROM accounts_name"
    before, names_before = stored_values(database), set(sql(database, names))

    assert zouave("migrate", **data).returncode == 0

    after = stored_values(database)
    changed = {name for name in before if not before[name] <= after.get(name, set())}
    assert set(sql(database, names)) == names_before
    assert {name for name in changed if not name.startswith("accounts_name.")} == {
        *("accounts_user.username", "accounts_user.name_key"),  # "Former player 6" is translated
        "games_seat.bot_name",  # and so is "Bot"
        "accounts_user.has_had_a_look",  # now `is_warmed_up`
        "games_inbox.failures",  # now on its waiting notices
    }


@pytest.mark.parametrize(
    ("release", "rivals"), [("1.1.0", [3, 3, 2, 1, 1]), ("1.2.0", [2, 2, 2]), ("1.3.0", [2, 2, 2])]
)
def test_a_live_site_upgrades_in_place(release, rivals, data, tmp_path):
    folder = data["ZOUAVE_DATA_DIR"]
    ZipFile(FOLDER / f"{release}.zip").extractall(folder)
    (folder / "last-address").write_text("http://127.0.0.1:8000")
    # The stored sign-ins are to be as fresh as on the day that they were made.
    sql(folder / "zouave.sqlite3", "UPDATE django_session SET expire_date = '2999-01-01'")
    kept = "SELECT user_id, mu, sigma, points, games FROM games_rating"
    ratings = sql(folder / "zouave.sqlite3", kept)
    cookies = json.loads((FOLDER / f"{release}-sign-ins.json").read_text())

    with Site(REAL_SERVER, **data) as site:
        players = {name: Visitor(site, cookie) for name, cookie in cookies.items()}
        for name, player in players.items():
            assert f"<h1><bdi>{name}</bdi>" in player.get("/accounts/").text
        assert "Rematch ·" in players["Ben"].get("/").text
        table = players["Ann"].get("/games/next/").headers["Location"]
        page = players["Ann"].get(table).text
        action = {"on": "own"} if 'data-pile="hand" data-card' in page else {"do": "lift"}
        players["Ann"].post(f"{table}act/", version=version(page), **action)
        assert version(Player(site.url).signed_in("Ann").look(table)) == version(page) + 1
        uncounted = "SELECT 1 FROM games_seat WHERE count_at IS NOT NULL"
        eventually(lambda: not sql(folder / "zouave.sqlite3", uncounted))
        assert zouave("backup", tmp_path / "after.zip", **data).returncode == 0
        assert "Traceback" not in site.log

    assert sql(folder / "zouave.sqlite3", kept) == ratings
    cards = "SELECT sum(json_extract(figures, '$.cards')) > 0 FROM games_monthofplay"
    assert sql(folder / "zouave.sqlite3", cards) == [(1,)]
    histories = """SELECT DISTINCT json_array_length(history) = iif(deleted, 0, games)
        FROM games_rating JOIN accounts_user ON id = user_id"""
    assert sql(folder / "zouave.sqlite3", histories) == [(1,)]
    filled_in = "SELECT provisional, json_array_length(rivals) FROM games_rating ORDER BY user_id"
    assert sql(folder / "zouave.sqlite3", filled_in) == [(1, count) for count in rivals]
    for backup in (*folder.glob("backups/before-upgrade-*.zip"), tmp_path / "after.zip"):
        assert zouave("restore", backup, ZOUAVE_DATA_DIR=tmp_path / backup.stem).returncode == 0
    assert len(list(tmp_path.glob("*/manifest.json"))) == 3


def test_a_stored_circles_months_join_its_roll_and_its_round_plays_on(data):
    ZipFile(FOLDER / "1.3.0.zip").extractall(data["ZOUAVE_DATA_DIR"])
    database = data["ZOUAVE_DATA_DIR"] / "zouave.sqlite3"
    # Cy beat Ann and Ben in the first, Ann won the second, and Ben the third, which Ann lost.
    ended = {"nj6f": "2025-03-31 23:59", "dvgw": "2025-03-01 00:00", "7qf4": "2999-01-01 00:00"}
    for game, at in ended.items():
        times = f"created_at = '2025-02-01 00:00:00', ended_at = '{at}:00'"
        sql(database, f"UPDATE games_game SET {times} WHERE id LIKE '{game}%'")

    assert zouave("migrate", **data).returncode == 0

    roll = (
        "SELECT month, user_id FROM games_season s JOIN games_season_champions ON season_id = s.id"
    )
    assert sorted(sql(database, roll)) == [("2025-03-01", 1), ("2025-03-01", 3)]
    worn = (
        "SELECT wears_laurel, wears_fez FROM games_membership WHERE circle_id = 1 ORDER BY user_id"
    )
    assert sql(database, worn) == [(1, 1), (0, 0), (1, 0)]
    played_on = zouave("shell", "-v0", "-c", END_THE_ROUND, **data)
    assert played_on.stdout.splitlines() == ["1", "0", "Season 1 1 of 4", "March 2025"]
