import json

import pytest

from tests.site.released import BACKUPS
from tests.support.players import Player, version
from tests.support.site import CHECKOUT, Site, attribute, zouave

pytestmark = pytest.mark.own_site

PRINT_REPLAYS = "from tests.site.released.replays import replays; print(replays())"


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda backup: backup.stem)
def test_a_released_site_migrates_replays_the_same_and_plays_on(backup, either):
    stored = json.loads(backup.with_suffix(".json").read_text())
    assert zouave("restore", backup, **either).stderr == ""

    with Site(**either) as site:
        checkout = CHECKOUT
        replayed = zouave("shell", "-v0", "-c", PRINT_REPLAYS, PYTHONPATH=checkout, **either)
        assert json.loads(replayed.stdout) == stored

        players = {name: Player(site.url).signed_in(name) for name in ("Ann", "Ben", "Cy", "Mona")}
        assert "Ben" in players["Mona"].look("/admin/games/dispute/")
        statuses = set()
        for game_id, game in stored.items():
            table = f"/games/{game_id}/"
            page = players["Mona"].look(table)
            statuses.add(attribute(page, "status"))
            if turn := attribute(page, "turn"):
                holding = 'data-pile="hand" data-card' in page
                action = {"on": "own"} if holding else {"do": "lift"}
                player = players[game["players"][int(turn)]]
                assert version(player.act(table, version(page), **action).text) == version(page) + 1
        assert statuses == {"playing", "over"}

        Player(site.url).signed_up("Dee").open_table(bots=1)  # new rows find free ids
        assert "Traceback" not in site.log
