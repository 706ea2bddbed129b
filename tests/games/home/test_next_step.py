"""The home page opens on one next step."""

import re

import pytest

from games.circles import members
from games.daily import runs
from games.lobby.opening import invite
from games.players import counting
from tests.support.tables import begin, do, make_guest


def opening(client):
    page = client.get("/").text
    [step] = re.findall(r'class="next-step"\s+id="([\w-]+)"', page)
    [turns] = re.findall(r'data-turns="(\d+)"', page)
    return step, int(turns)


def test_turns_come_first_and_then_an_invitation_and_then_todays_deal(client_of, ann, ben):
    client, games = client_of(ann), [begin(ann, ben), begin(ann, ben)]
    invite(ben, ann)
    page = client.get("/").text

    assert opening(client) == ("play-turns", 2)
    assert "2 turns are waiting" in page
    button = page.partition('id="play-turns"')[2].partition("</a>")[0]
    assert re.findall(r"#portrait-(\w+)", button) == [ben.portrait_shown]
    assert "A seat is kept for you" in page

    for game in games:
        do(game, ann, "lift", "own")
    assert opening(client) == ("invited-to-table", 0)
    assert client.get("/").text.count("A seat is kept for you") == 1

    ann.invitations.all().delete()
    assert opening(client) == ("play-today", 0)


def test_an_invitation_to_a_circle_is_the_next_step_and_is_not_listed_again(client_of, ann, ben):
    game = begin(ann, ben)
    members.create_at(do(game, ann, "leave"), ann)

    assert opening(client_of(ben)) == ("invited-to-circle", 0)
    assert "Your circles" not in client_of(ben).get("/").text


def test_after_todays_deal_comes_an_opponent_or_with_one_a_new_table(client_of, ann, ben):
    client_of(ann).post("/today/")
    assert opening(client_of(ann)) == ("play-today", 0)

    do(runs.current(ann).game, ann, "leave")
    assert opening(client_of(ann)) == ("find", 0)

    begin(ben, ann)
    assert opening(client_of(ann)) == ("open-a-table", 0)


def test_a_newcomer_has_one_heading_and_no_empty_list(client_of, ann):
    page = client_of(ann).get("/").text

    assert re.findall(r"<h2.*?>(.*?)</h2>", page, re.S) == ["Today's deal"]
    assert "<ul" not in page
    assert "<details" not in page


def test_no_turn_waits_for_a_visitor_or_a_new_guest(db, client, client_of):
    assert 'data-turns="0"' in client.get("/").text.partition('id="games"')[2]
    assert opening(client_of(make_guest())) == ("play-today", 0)


@pytest.mark.parametrize("is_guest", [False, True])
def test_home_offers_the_bots_and_the_drill_with_its_best_score(client_of, ann, is_guest):
    player = make_guest() if is_guest else ann
    client = client_of(player)
    page = client.get("/").text
    assert re.search(r"Play now</strong>\s*<small>Against bots", page)
    assert 'href="/learn/drill/"' in page
    assert "Your best" not in page

    counting.keep_drill_bests(player, 12, 0)

    assert "Your best: 12" in client.get("/").text
