"""A folder that has held a site never passes for a new one."""

import os
import subprocess
import time
from zipfile import ZipFile

import pytest

from tests.site.released import FOLDER, LATEST
from tests.support.players import two_players
from tests.support.site import (
    ZOUAVE,
    Site,
    eventually,
    free_port,
    site_environment,
    zouave,
)

from .test_backups import contents, refusal, sql, succeed

pytestmark = pytest.mark.own_site

BACKUP = FOLDER / "1.1.0.zip"


@pytest.fixture
def folder(data):
    """As a server of release 1.1.0 left it."""
    folder = data["ZOUAVE_DATA_DIR"]
    ZipFile(BACKUP).extractall(folder)
    (folder / "last-address").write_text("http://127.0.0.1:8000")
    return folder


@pytest.mark.parametrize("lost", ["zouave.sqlite3", "secret-key", "push-key"])
def test_a_site_that_has_lost_a_file_does_nothing_until_it_is_restored(folder, data, lost):
    good = folder / "Mon.zip"
    good.write_bytes(BACKUP.read_bytes())
    (folder / lost).unlink()

    for command in (["backup", good], ["migrate"], ["serve", "--port", free_port()]):
        said = refusal(*command, **data)
        assert all(words in said for words in (lost, "zouave restore", "start afresh"))
    assert good.read_bytes() == BACKUP.read_bytes()
    assert not (folder / lost).exists()

    assert "the backup has come back" in succeed("restore", good, "--force", **data)
    succeed("backup", good, **data)


def test_a_damaged_push_key_is_one_sentence(folder, data):
    (folder / "push-key").write_text("not a key")

    assert "push-key is no key" in refusal("serve", "--port", free_port(), **data)


def test_a_site_that_moved_to_postgres_never_goes_back_to_its_old_file(folder, data, on_postgres):
    succeed("restore", LATEST, **on_postgres)

    assert "DATABASE_URL" in refusal("serve", "--port", free_port(), **data)


def test_an_empty_postgres_is_not_taken_for_the_site(postgres, ready_on_postgres):
    with Site(**ready_on_postgres):
        another = ready_on_postgres | {"DATABASE_URL": postgres.new_database()}

    assert "gone or empty" in refusal("serve", "--port", free_port(), **another)


def test_a_running_server_acknowledges_no_move_into_a_deleted_file(ready, data):
    with Site(**data) as site:
        table, first, _ = two_players(site.url)
        database = data["ZOUAVE_DATA_DIR"] / "zouave.sqlite3"

        database.unlink()

        assert first.act(table, 0, do="lift").status_code == 503
        assert first.get("/healthz").status_code == 503
    assert not database.exists()


def test_a_restore_on_postgres_keeps_what_it_replaces(ready_on_postgres, tmp_path):
    site = ready_on_postgres
    succeed("add-player", "Zed", **site)
    succeed("migrate", "admin", "zero", **site)  # as if it were an earlier release's
    said = refusal("restore", LATEST, **site)
    assert all(words in said for words in ("--force", "decks"))

    succeed("restore", LATEST, "--force", **site)

    succeed("restore", LATEST, **(plain := {"ZOUAVE_DATA_DIR": tmp_path / "plain"}))
    succeed("migrate", **plain)
    assert contents(**site) == contents(**plain)
    (kept,) = site["ZOUAVE_DATA_DIR"].glob("backups/replaced-*/site.zip")
    succeed("restore", kept, ZOUAVE_DATA_DIR=tmp_path / "again")
    assert sql(
        tmp_path / "again/zouave.sqlite3", "SELECT 1 FROM accounts_user WHERE username='Zed'"
    )


def test_a_backup_that_is_stopped_leaves_no_copy_behind(folder, data, tmp_path):
    sql(folder / "zouave.sqlite3", "CREATE TABLE ballast AS SELECT randomblob(50000000)")
    command = [*ZOUAVE, "backup", tmp_path / "site.zip"]
    with subprocess.Popen(command, env=site_environment(**data)) as backup:
        eventually(lambda: list(tmp_path.glob(".zouave-*/draft")))
        backup.terminate()

    assert list(tmp_path.iterdir()) == [folder]


def test_the_next_backup_sweeps_up_after_one_that_was_killed(folder, data, tmp_path):
    (abandoned := tmp_path / ".zouave-abandoned").mkdir()
    os.utime(abandoned, (time.time() - 86400,) * 2)

    assert zouave("backup", tmp_path / "site.zip", **data).returncode == 0

    assert not abandoned.exists()
