import json
import shutil
from zipfile import ZipFile

import pytest

from tests.site.released import FOLDER, LATEST, OLDEST
from tests.support.site import Site, eventually
from zouave_site.storage import deleted_accounts

from .test_backups import repacked, sql, succeed

pytestmark = pytest.mark.own_site

DELETE_ANN = (
    "from games.players.personal_data import User, delete; delete(User.objects.get(username='Ann'))"
)


def delete_ann(backup, **site):
    succeed("restore", backup, **site)
    succeed("migrate", **site)
    succeed("shell", "--command", DELETE_ANN, **site)


def names(**site):
    rows = json.loads(succeed("dumpdata", "accounts.User", **site))
    return {row["fields"]["username"] for row in rows}


@pytest.mark.parametrize(("database", "backup"), [("data", OLDEST), ("on_postgres", LATEST)])
def test_a_restore_of_an_earlier_releases_backup_deletes_an_account_again(
    request, database, backup
):
    site = request.getfixturevalue(database)
    delete_ann(backup, **site)
    before = names(**site)

    said = succeed("restore", backup, "--force", **site)

    assert "deleted again: 1." in said
    assert names(**site) == before
    assert "Ann" not in before


def test_a_deletion_is_remembered_when_the_database_is_ruined(data):
    folder = data["ZOUAVE_DATA_DIR"]
    delete_ann(OLDEST, **data)
    with Site(**data):
        eventually((folder / "backups" / "deleted-accounts").exists)
    for file in folder.glob("zouave.sqlite3*"):
        file.write_text("x" * 5000)

    succeed("restore", OLDEST, "--force", **data)

    assert names(**data) == {"#1", "Ben", "Cy", "Mona"}


def test_another_sites_player_with_the_same_id_is_kept_and_ours_is_not_forgotten(data, tmp_path):
    theirs = tmp_path / "zouave.sqlite3"
    ZipFile(OLDEST).extract(theirs.name, tmp_path)
    sql(theirs, "UPDATE accounts_user SET date_joined = '2020-01-01 12:00:00'")
    elsewhere = repacked(tmp_path / "theirs.zip", **{theirs.name: theirs.read_bytes()})
    ours = data["ZOUAVE_DATA_DIR"] / theirs.name
    first = "SELECT username FROM accounts_user WHERE id = 1"
    delete_ann(OLDEST, **data)

    succeed("restore", elsewhere, "--force", **data)
    assert sql(ours, first) == [("Ann",)]

    succeed("restore", OLDEST, "--force", **data)
    assert sql(ours, first) == [("#1",)]


def test_an_upgrade_deletes_an_account_that_going_back_a_release_had_restored(data):
    folder, earlier = data["ZOUAVE_DATA_DIR"], FOLDER / "1.2.0.zip"
    delete_ann(earlier, **data)
    with Site(**data):
        eventually((folder / "backups" / "deleted-accounts").exists)
    for file in folder.glob("zouave.sqlite3*"):
        file.unlink()
    ZipFile(earlier).extract("zouave.sqlite3", folder)

    with Site(**data):
        assert "Ann" not in names(**data)


def test_a_copy_of_the_backups_folder_is_enough_on_a_new_machine(data, tmp_path):
    backups, new_machine = data["ZOUAVE_DATA_DIR"] / "backups", tmp_path / "new"
    delete_ann(LATEST, **data)
    shutil.copy(LATEST, backups / "Mon.zip")
    succeed("backup", backups / "Tue.zip", **data)
    copy = shutil.copytree(backups, tmp_path / "copy")

    said = succeed("restore", copy / "Mon.zip", ZOUAVE_DATA_DIR=new_machine)

    assert "deleted again: 1." in said
    assert "Ann" not in names(ZOUAVE_DATA_DIR=new_machine)


def test_a_list_in_the_data_folder_is_moved_among_the_backups(settings, tmp_path, ann, ben):
    settings.DATA_DIR, stray = tmp_path, tmp_path / "deleted-accounts"
    deleted_accounts.add(ben.pk, ben.date_joined)
    stray.write_text(f"{ann.pk} {ann.date_joined.isoformat()}\n")

    assert set(deleted_accounts.brought_back()) == {ann.pk, ben.pk}

    assert not stray.exists()
    assert len((tmp_path / "backups" / stray.name).read_text().splitlines()) == 2
