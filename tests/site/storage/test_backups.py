import json
import sqlite3
import stat
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.site.released import LATEST, OLDEST
from tests.support.load import Load
from tests.support.players import two_players, version
from tests.support.site import Site, free_port, zouave

pytestmark = pytest.mark.own_site


def succeed(*arguments, **settings):
    result = zouave(*arguments, **settings)
    assert result.returncode == 0, result.stderr
    return result.stdout


def refusal(*arguments, **settings):
    result = zouave(*arguments, **settings)
    assert result.returncode == 1
    (sentence,) = result.stderr.splitlines()
    return sentence


def sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def contents(**settings):
    rows = json.loads(succeed("dumpdata", "--all", **settings))
    return sorted(json.dumps(row, sort_keys=True) for row in rows)


def test_a_backup_of_a_busy_site_is_whole_private_and_plays_on(either, tmp_path):
    file, elsewhere = tmp_path / "site.zip", tmp_path / "elsewhere"
    with Site(**either) as site:
        table, first, _ = two_players(site.url)
        assert version(first.act(table, 0, do="lift").text) == 1
        with Load(site.url, site.url) as load:
            load.goes_on()
            succeed("backup", file, **either)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    succeed("restore", file, ZOUAVE_DATA_DIR=elsewhere)

    for key in either["ZOUAVE_DATA_DIR"].glob("*-key"):
        assert (elsewhere / key.name).read_text() == key.read_text()
    moves = "SELECT count(*) FROM games_move WHERE game_id = g.id"
    torn = f"SELECT id FROM games_game g WHERE version <> ({moves})"
    assert sql(elsewhere / "zouave.sqlite3", torn) == []
    sign_ins = sql(elsewhere / "zouave.sqlite3", "SELECT session_key FROM django_session")
    players = [first, *(player for pair in load.pairs for player in pair.people)]
    assert {(player.http.cookies["sessionid"],) for player in players} <= set(sign_ins)
    with Site(ZOUAVE_DATA_DIR=elsewhere) as restored:
        first.url = restored.url  # still signed in
        assert version(first.act(table, 1, on="own").raise_for_status().text) == 2


def test_a_site_is_not_taken_to_be_up_while_another_has_its_port(own_site, tmp_path):
    """That one would answer a signed-in player's move with an empty 401."""
    second = Site(ZOUAVE_DATA_DIR=tmp_path / "second")
    second.port, second.command[-1] = own_site.port, str(own_site.port)

    with pytest.raises(AssertionError, match="Cannot listen"):
        second.start()


def test_a_site_moves_to_postgres_and_back_with_every_row(data, on_postgres, tmp_path):
    file, back = tmp_path / "site.zip", {"ZOUAVE_DATA_DIR": tmp_path / "back"}
    succeed("restore", LATEST, **data)
    succeed("migrate", **data)
    before = contents(**data)

    succeed("backup", file, **data)
    succeed("restore", file, **on_postgres)
    assert contents(**on_postgres) == before

    succeed("backup", file, **on_postgres)
    succeed("restore", file, **back)
    assert contents(**back) == before


def test_restore_waits_for_the_server_to_stop_and_to_be_told_to_replace(ready, data):
    database = data["ZOUAVE_DATA_DIR"] / "zouave.sqlite3"
    players = "SELECT count(*) FROM accounts_user"
    with Site(**data) as site:
        two_players(site.url)
        assert "server is running" in refusal("restore", OLDEST, "--force", **data)
        site.kill()  # which leaves its last writes in the write-ahead log
    assert "--force" in refusal("restore", OLDEST, **data)
    assert sql(database, players) == [(2,)]

    succeed("restore", OLDEST, "--force", **data)

    assert sql(database, players) == [(4,)]
    (kept,) = database.parent.glob("backups/replaced-*/zouave.sqlite3")
    assert sql(kept, players) == [(2,)]


def test_restore_replaces_a_damaged_site(tmp_path):
    (tmp_path / "zouave.sqlite3").write_text("x" * 5000)
    succeed("restore", OLDEST, "--force", ZOUAVE_DATA_DIR=tmp_path)
    assert sql(tmp_path / "zouave.sqlite3", "PRAGMA integrity_check") == [("ok",)]


def repacked(file, **changes):
    with ZipFile(OLDEST) as good, ZipFile(file, "w") as other:
        for name, content in ({n: good.read(n) for n in good.namelist()} | changes).items():
            if content is not None:
                other.writestr(name, content)
    return file


def test_restore_checks_the_file_before_it_touches_anything(data, tmp_path):
    whole = OLDEST.read_bytes()
    (tmp_path / "cut").write_bytes(whole[:-100])
    (tmp_path / "rotten").write_bytes(whole[:2000] + bytes(20) + whole[2020:])
    for file in (
        tmp_path / "cut",
        tmp_path / "rotten",
        repacked(tmp_path / "keyless", **{"secret-key": None}),
        repacked(tmp_path / "empty", **{"zouave.sqlite3": b""}),
    ):
        assert "not a whole Zouave backup" in refusal("restore", file, **data)
    assert "No such file" in refusal("restore", tmp_path / "missing", **data)
    assert not data["ZOUAVE_DATA_DIR"].exists()


def test_restore_takes_nothing_but_the_database_and_keys(data, tmp_path):
    succeed("restore", repacked(tmp_path / "site.zip", **{"../stray-key": "", "stray": ""}), **data)
    assert list(tmp_path.rglob("stray*")) == []


def test_backup_needs_a_site_and_overwrites_only_a_backup(data, tmp_path):
    assert "There is no site" in refusal("backup", tmp_path / "site.zip", **data)
    succeed("restore", OLDEST, **data)
    (notes := tmp_path / "notes.txt").write_text("Precious")
    assert "is not a backup" in refusal("backup", notes, **data)
    assert notes.read_text() == "Precious"
    assert "a folder that exists" in refusal("backup", tmp_path / "nowhere" / "site.zip", **data)


def test_serve_backs_up_before_it_migrates_and_only_then(data, tmp_path):
    folder = data["ZOUAVE_DATA_DIR"]
    succeed("restore", LATEST, **data)
    succeed("migrate", "admin", "zero", **data)
    with Site(**data) as site:
        (backup,) = folder.glob("backups/before-upgrade-*.zip")
        old = ZipFile(backup).extract("zouave.sqlite3", tmp_path)
        backup.unlink()
        site.stop()
        site.start()
    sessions = "SELECT count(*) FROM sqlite_master WHERE name = 'django_admin_log'"
    assert (sql(old, sessions), sql(folder / "zouave.sqlite3", sessions)) == ([(0,)], [(1,)])
    assert list(folder.glob("backups/before-*")) == []


def test_a_later_releases_data_is_refused(data, tmp_path):
    succeed("restore", OLDEST, **data)
    later = "INSERT INTO django_migrations VALUES (NULL, 'games', '9999_later', '2099-01-01')"
    sql(data["ZOUAVE_DATA_DIR"] / "zouave.sqlite3", later)
    succeed("backup", tmp_path / "site.zip", **data)

    assert "later release" in refusal("serve", "--port", free_port(), **data)
    assert "later release" in refusal("restore", tmp_path / "site.zip", "--force", **data)
