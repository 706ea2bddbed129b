"""What the table says of a call, and to whom."""

import re

from pytest_django.asserts import assertContains, assertNotContains

from games.moderation import disputes, rulings
from tests.support.tables import begin, do, stack

ALL_FOURTEEN = "6H 7H AH 2H 3H 4H 5H 6C 7C AC 2C 3C 4C 5C"


def verdict(client, game):
    found = re.search(r'id="verdict">(.*?)</p>', client.get(game.get_absolute_url()).text)
    return found and re.sub("<.*?>", "", found[1]).replace("&#39;", "'")


def test_a_call_that_ends_the_game_has_its_verdict(client, ann, ben):
    game = begin(ann, ben, deck=stack("5S", ALL_FOURTEEN, ""), listed=True)
    do(game, ann, "lift", *["table:0"] * 6, "table:new", *["table:1"] * 6, "table:new")

    assert not do(game, ben, "call").is_playing

    assert "A false call: Ann made no mistake." in verdict(client, game)


def test_a_verdict_goes_when_its_call_is_overturned(client, case, mona):
    assert verdict(client, case.game)

    rulings.rule(case, mona, "overturn", "Fair enough.")

    assert not verdict(client, case.game)


def test_a_verdict_names_the_player_whose_own_pack_it_means(client, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "2H", ""), listed=True)
    do(game, ann, "lift", "table:0")
    do(game, ben, "call")

    assert "it belonged on Ann's own second pack" in verdict(client, game)


def test_only_players_are_offered_the_page_of_a_dispute(client, client_of, called, ann, ben):
    disputes.dispute_call(called.pk, 0, ann, "slip", "Oops.")

    for page in ("", "log/", "replay/?at=3"):
        assertContains(client_of(ben).get(f"/games/{called.pk}/{page}"), "/dispute/")
        assertNotContains(client.get(f"/games/{called.pk}/{page}"), "/dispute/")


def test_a_short_deck_says_which_rank_the_ace_follows(client_of, ann, ben):
    assertContains(client_of(ann).get(begin(ann, ben).get_absolute_url()), "Ace follows 7")
