import pytest

from games import jobs
from zouave_site.storage import safety_copies

from .test_backups import refusal


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path / "backups"


def test_the_sites_own_copies_last_as_long_as_it_tells_players(folder, time, client):
    safety_copies.file_for_upgrade().touch()
    (safety_copies.folder_for_restore() / "zouave.sqlite3").touch()

    time.traveller.shift(30 * 24 * 3600)
    jobs.tidy_up()
    assert len(list(folder.iterdir())) == 2

    time.traveller.shift(1)
    jobs.tidy_up()
    assert list(folder.iterdir()) == []
    assert "30 days after the site is upgraded or restored" in client.get("/about/").text


def test_the_hosts_own_backups_are_never_deleted(folder, db):
    folder.mkdir()
    names = {
        "Mon.zip",
        "before-upgrade-20200101.zip",
        "before-upgrade-20200101-040000.zip.keep",
        "old-before-upgrade-20200101-040000.zip",
        "replaced-20200101-040000-mine.zip",
    }
    for name in names:
        (folder / name).touch()

    jobs.tidy_up()

    assert {file.name for file in folder.iterdir()} == names


@pytest.mark.own_site
@pytest.mark.parametrize(
    "name", ["before-upgrade-20200101-040000.zip", "replaced-20200101-040000-abcd1234/mine.zip"]
)
def test_the_host_cannot_back_up_to_a_name_that_would_expire(ready, name):
    file = ready["ZOUAVE_DATA_DIR"] / "backups" / name
    file.parent.mkdir(parents=True)
    assert "choose another name" in refusal("backup", file, **ready)
    assert not file.exists()
