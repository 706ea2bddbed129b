import re

import pytest

from games.daily import runs
from games.moderation import sanctions
from games.players import blocks
from tests.games.daily.scenes import play_run
from tests.support.tables import begin, play_rightly, short_deck


def stats(page):
    return {label: int(n) for label, n in re.findall(r"<dt>(.+)</dt>\s*<dd>\s*(\d+)", page)}


def profile(client):
    return client.get("/players/Ann/").text.partition("<main")[2].partition("</main>")[0]


def test_a_new_players_profile_has_a_next_step_and_nothing_empty(client_of, ann):
    page = profile(client_of(ann))

    assert re.findall(r'href="(/[^"#]*)"', page) == ["/today/"]
    assert not re.search("<(dl|h2|ul)", page)


def test_it_has_the_streak_and_the_daily_deals_beside_the_games(client, time, ann, ben):
    for days in (2, 1, 0):
        play_run(ann)
        time.passes(days=days)
    assert stats(profile(client)) == {"Streak": 2, "Daily deals": 3}

    play_rightly(begin(ann, ben, deck=short_deck()))
    time.passes(days=2)

    page = profile(client)
    assert stats(page).items() >= {"Daily deals": 3, "Games": 1}.items()
    assert not {"Streak", "False calls", "Rating"} & set(stats(page))
    assert page.count("Won without a fault") == 3


def test_a_run_shows_its_score_once_it_is_finished_and_never_its_game(client_of, ann, ben):
    run = runs.begin_or_resume(ann)
    assert "Daily deals" not in profile(client_of(ben))

    play_run(ann)

    page = profile(client_of(ben))
    assert "Won without a fault" in page
    assert run.game_id not in page


def test_a_score_that_was_never_ranked_is_for_its_player_alone(client, client_of, ann):
    play_run(ann)
    ann.runs.update(unranked=True)

    assert "Won without a fault" in profile(client_of(ann))
    assert "Won without a fault" not in profile(client)


@pytest.mark.parametrize("why", ["she blocks", "he blocks", "suspended"])
def test_no_daily_deal_shows_across_a_block_or_during_a_suspension(client_of, ann, ben, mona, why):
    play_run(ann)
    if why == "suspended":
        sanctions.suspend(ann, mona, "Rude.")
    else:
        blocks.block(*((ann, ben) if why == "she blocks" else (ben, ann)))

    page = profile(client_of(ben))

    assert stats(page) == {}
    assert "without a fault" not in page
