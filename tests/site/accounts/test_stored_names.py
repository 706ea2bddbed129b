"""Names that an earlier release stored, under its rules for what looks alike."""

from zipfile import ZipFile

import pytest

from tests.site.released import FOLDER
from tests.site.storage.test_backups import sql, succeed
from tests.support.players import Player
from tests.support.site import Site
from tests.support.tables import PASSWORD
from zouave_site.accounts import look_alikes, names

# ruff: noqa: RUF001 (look-alike letters are the point here)

# As 1.2.0 worked them out: of the name as it was written, and of its key.
SHAPES = {
    "Alice": {"allce"},
    "Kai": {"kal"},
    "Ian": {"lan"},
    "Mia": {"rnla"},
    "Michał": {"rnlchal"},
    "İrem": {"lrern"},
    "Annˌ": {"annˌ"},
    "דָוד": {"דָlד"},
    "דוד": {"דlד"},
    "גיל": {"גל"},
    "ΖΕΝΑ": {"zena", "ζꞓva"},
    "Борис": {"b\u0304opᴎc", "6opᴎc"},
}


@pytest.mark.parametrize("name", SHAPES)
def test_a_rough_shape_is_still_the_one_that_was_stored(name):
    assert {look_alikes.roughly(name), look_alikes.roughly(names.key(name))} == SHAPES[name]


def unpack(release, data):
    ZipFile(FOLDER / f"{release}.zip").extractall(data["ZOUAVE_DATA_DIR"])
    return data["ZOUAVE_DATA_DIR"] / "zouave.sqlite3"


def rename(database, old, new):
    changes = f"username = '{new}', name_key = '{new.casefold()}'"
    sql(database, f"UPDATE accounts_user SET {changes} WHERE username = '{old}'")


def hold(database, name, user, forbidden=False):
    for shape in map(names.digest, SHAPES[name]):
        row = f"'{name.casefold()}', '{shape}', {forbidden}, {user}"
        sql(database, f"INSERT INTO accounts_name (key, shape, forbidden, user_id) VALUES ({row})")


def retire(database, name):
    for digest in map(names.digest, {name.casefold(), *SHAPES[name]}):
        sql(database, f"INSERT INTO accounts_retiredname VALUES ('{digest}')")


def assert_each_is_still_their_own(site, stored):
    for name in stored:
        player = Player(site.url).signed_in(name)
        assert f"<h1><bdi>{names.isolated(name)}</bdi>" in player.look("/accounts/")
        assert f"<title>{names.isolated(name)}" in player.look(f"/players/{name}/")
        assert player.post("/accounts/portrait/", portrait="sailor").status_code == 302


def taken_among(site, tried):
    def is_taken(name):
        reply = Player(site.url).post("/accounts/signup/", username=name, password1=PASSWORD)
        return reply.status_code != 302 and "That name is taken" in reply.text

    return list(filter(is_taken, tried))


@pytest.mark.own_site
def test_names_of_1_1_0_that_now_count_as_one_each_keep_their_account(data):
    database = unpack("1.1.0", data)
    stored = {"Ann": "Ian", "Ben": "lan", "Cy": "İrem", "Mona": "Irem"}
    for old, new in stored.items():
        rename(database, old, new)

    with Site(**data) as site:
        assert_each_is_still_their_own(site, stored.values())
        assert taken_among(site, ["1an", "ırem", "Lia"]) == ["1an", "ırem"]


@pytest.mark.own_site
def test_names_of_1_2_0_are_held_by_todays_rules_whether_used_old_forbidden_or_deleted(data):
    database = unpack("1.2.0", data)
    for user, old, new in [(2, "Ben", "Annˌ"), (3, "Cy", "דָוד"), (4, "Mona", "דוד")]:
        rename(database, old, new)
        hold(database, new, user)
    for name in ("Kai", "Ian", "ΖΕΝΑ"):
        hold(database, name, user=1)
    hold(database, "Michał", user=1, forbidden=True)
    for name in ("Alice", "Mia", "İrem", "Борис"):
        retire(database, name)
    taken = [
        *("Ann.", "דוֹד"),
        *("KAI_", "lan", "ZENA", "Иван."),
        *("MichaŁ.", "D0t"),
        *("Alice", "AIice", "Miaˌ", "irem", "БОРИС."),
    ]

    with Site(**data) as site:
        assert_each_is_still_their_own(site, ["Ann", "Annˌ", "דָוד", "דוד", "Ваня"])
        assert taken_among(site, [*taken, "Kal", "Lan", "Michal"]) == taken
        ann = Player(site.url).signed_in("Ann")
        assert ann.get("/players/kai/").headers["Location"] == "/players/Ann/"
        assert ann.get("/players/michał/").status_code == 404
        assert "That name is taken" in ann.post("/accounts/name/", username="Michał").text
        assert ann.post("/accounts/name/", username="Kai").status_code == 302


@pytest.mark.own_site
def test_an_account_that_an_earlier_release_deleted_keeps_only_its_number(data):
    database = unpack("1.2.0", data)
    rename(database, "Cy", "Former player 3")
    sql(database, "UPDATE accounts_user SET deleted = true, is_active = false WHERE id = 3")

    succeed("migrate", **data)

    stored = sql(database, "SELECT username, name_key FROM accounts_user WHERE id IN (2, 3)")
    assert stored == [("Ben", "ben"), ("#3", "#3")]


@pytest.mark.own_site
def test_the_bots_of_an_earlier_release_are_stored_without_their_title(data):
    database = unpack("1.2.0", data)
    bots = "SELECT bot_name FROM games_seat WHERE user_id IS NULL ORDER BY id"
    titles = [title for (title,) in sql(database, bots)]

    succeed("migrate", **data)

    stored = [name for (name,) in sql(database, bots)]
    assert stored
    assert [f"Bot {name}" for name in stored] == titles
    assert set(stored) <= set(names.BOTS)
