"""Pages that must not grow with the site, or with a player's past. `make bench` walks them all."""

import json
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.daily import ranking
from games.moderation.admin import records
from games.players import personal_data, ratings
from tests.support.tables import begin, do

pytestmark = pytest.mark.django_db

LISTS = ["game", "seat", "move"]


def finish(leaver, rival):
    game = begin(leaver, rival)
    do(game, leaver, "lift", "own", "leave")
    return game


def plans(work, table):
    """The steps of each query that `work` makes of this table."""
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL rightly scans tables as small as these.")
    with CaptureQueriesContext(connection) as captured:
        work()
    asked = [query["sql"] for query in captured if f'FROM "{table}"' in query["sql"]]
    assert asked
    explained = (connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}") for sql in asked)
    return [" / ".join(row[-1] for row in rows) for rows in explained]


def test_two_players_score_is_read_from_an_index_alone(ann, ben):
    for plan in plans(lambda: ratings.head_to_head(ann, ben), "games_seat"):
        assert plan == "SEARCH games_seat USING COVERING INDEX seat_result (user_id=?)"


def test_a_players_latest_rivals_are_found_without_sorting_all_their_games(ann):
    [plan] = plans(lambda: ranking.known_to(ann), "games_seat")
    assert "seat_by_player" in plan
    assert "TEMP B-TREE" not in plan


def test_the_latest_rivals_are_of_running_games_and_then_of_the_last_to_end(ann, ben, cy, mona):
    begin(ann, ben)
    finish(ann, cy)
    finish(ann, mona)
    with mock.patch.object(ranking, "LATEST", 2):
        assert ranking.known_to(ann) == {ben.pk, mona.pk}


def test_an_export_goes_through_a_players_seats_once(ann, ben):
    games, parts = [finish(ann, ben).pk for _ in range(5)], []
    with mock.patch.object(personal_data, "GAMES_AT_A_TIME", 2):
        made = plans(lambda: parts.extend(personal_data.export(ann)), "games_seat")

    assert [game["id"] for game in json.loads("".join(parts))["games"]] == games
    assert sum("seat_by_player" in plan for plan in made) == 1


@pytest.mark.parametrize("model", LISTS)
def test_the_hosts_lists_count_only_the_newest(client_of, root, ann, ben, model):
    newest = [finish(ann, ben) for _ in range(3)][-1]
    with mock.patch.object(records, "MAX_LISTED", 2):
        shown = client_of(root).get(f"/admin/games/{model}/").context["cl"]

    first = shown.result_list[0]
    assert shown.result_count == 2
    assert getattr(first, "game", first) == newest


def test_the_hosts_list_of_games_is_not_sorted_afresh(client_of, root):
    made = plans(lambda: client_of(root).get("/admin/games/game/"), "games_game")
    assert any("game_newest" in plan for plan in made)
    assert not any("TEMP B-TREE" in plan for plan in made)


@pytest.mark.parametrize("model", LISTS)
@pytest.mark.parametrize("by_name", [True, False])
def test_the_host_finds_an_old_game_by_an_index(client_of, root, ann, ben, cy, model, by_name):
    game, client = finish(ann, ben), client_of(root)
    finish(ben, cy)

    def search():
        asked = {"q": " aNN " if by_name else game.pk}
        return client.get(f"/admin/games/{model}/", asked).context["cl"].result_list

    assert {getattr(row, "game", row) for row in search()} == {game}
    assert not any("SCAN games_" in plan for plan in plans(search, f"games_{model}"))
