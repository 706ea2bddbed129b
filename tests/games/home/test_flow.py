"""One flow through every game that waits."""

import re
from html import unescape

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from games.daily import runs
from games.lobby import seating
from games.table import presence
from tests.support.site import attribute
from tests.support.tables import (
    GLANCE,
    begin,
    begin_match,
    do,
    let_stand,
    open_table,
    play_rightly,
    stack,
    watch,
)

DECK = stack("5S", "6H 2D", "7C")


@pytest.fixture
def client(time, client_of, ann):
    ann.offer_ends_at = timezone.now().replace(year=2000)
    ann.save()
    return client_of(ann)


@pytest.fixture
def games(time, ann, ben, cy):
    """Ann's, the most urgent first."""
    later = begin(ann, ben, deck=DECK, pace="7d", **GLANCE)
    return [begin(ann, cy, deck=DECK, pace="1d", **GLANCE), later]


def words(html):
    return " ".join(unescape(strip_tags(html)).split())


def step(client, game):
    page = client.get(f"/games/{game.pk}/onward/").text
    return words(page), re.search(r'href="(.*?)"', page)[1]


def test_it_goes_by_urgency_says_who_is_next_and_ends_on_what_was_done(client, games, ann):
    first, second = games
    assert client.get("/games/next/").url == first.get_absolute_url()
    do(first, ann, "lift", "table:0", "own")
    label, address = step(client, first)
    assert label == "Next: Ben 1 game left"
    assert client.get(address).url == second.get_absolute_url()
    do(second, ann, "lift", "own")
    label, address = step(client, second)
    assert label == "Done for now"

    for _ in range(2):  # a second tap, or Back, tells the same
        page = words(client.get(address, follow=True).text)

        assert "All played! 3 cards placed Play today's deal" in page
        assert "Cy You placed 2 cards. Ben You placed 1 card." in page
        assert "caught" not in page  # her second game's card is a mistake, and still a secret


def test_a_player_who_came_straight_to_a_table_is_told_of_that_one_too(client, games, time, ann):
    for game in games:
        do(game, ann, "lift", "own")
        time.passes(seconds=30)
        page = client.get(f"/games/next/?after={game.pk}", follow=True)

    assert words(page.text).count("You placed 1 card.") == 2


def test_a_later_visit_tells_only_of_itself_and_of_its_calls(client, games, time, ann, cy):
    game = games[0]
    do(games[1], ann, "leave")
    do(game, ann, "lift", "table:0", "own")
    time.passes(seconds=2)
    client.get(f"/games/next/?after={game.pk}")
    time.passes(minutes=5)
    let_stand(game, cy)
    do(game, cy, "lift", "own")
    watch(game, ann)
    do(game, ann, "call")

    page = words(client.get(f"/games/next/?after={game.pk}", follow=True).text)

    assert "Played! 1 catch" in page
    assert "Cy You caught Cy!" in page
    assert "It is your turn in 1 game" in page


def test_turns_that_come_straight_back_neither_hide_the_way_on_nor_loop(client, time, ann):
    games = [begin(ann, bot_count=1, deck=stack("5S", "2D", "AC"), **GLANCE) for _ in range(2)]
    assert attribute(client.get(games[0].get_absolute_url()).text, "onward") == ""

    for game, label in zip(games, ["1 game left", "Done for now"], strict=True):
        do(game, ann, "lift", "own")
        page = client.get(game.get_absolute_url()).text
        assert attribute(page, "onward") == "aside"
        assert "data-left" in page or "data-in-flow" in page
        assert step(client, game)[0].endswith(label)
        reply = client.get(f"/games/next/?after={game.pk}")

    assert reply.url == "/games/done/"


def test_a_turn_that_a_person_has_answered_has_no_way_on_beside_it(client, games, ann, cy):
    do(games[0], ann, "lift", "own")
    play_rightly(games[0], until=lambda table: table.awaited.user == ann)

    assert attribute(client.get(games[0].get_absolute_url()).text, "onward") == ""


def test_todays_deal_is_offered_only_while_it_is_still_to_play(client, games, ann):
    do(runs.begin_or_resume(ann).game, ann, "leave")
    for game in games:
        do(game, ann, "lift", "own")
        page = client.get(f"/games/next/?after={game.pk}", follow=True)

    assert 'id="go-on" href="/"' in page.text


def test_with_nothing_done_it_leads_home_and_another_players_game_tells_nothing(
    client_of, games, ann, ben
):
    do(games[0], ann, "lift", "own")

    for after in ("", games[0].pk, "<b>"):
        page = client_of(ben).get("/games/next/", {"after": after}, follow=True)

        assert page.redirect_chain[-1][0] == "/"


def test_a_visit_tells_of_a_card_that_the_clock_laid_after_its_player_went_back(
    client_of, time, ann, ben
):
    left, other = (begin(ann, ben, deck=stack("3C", "7H", "7S"), snap=5) for _ in range(2))
    client = client_of(ann)
    client.get(left.get_absolute_url())
    do(left, ann, "lift")
    time.passes(seconds=8)

    assert client.get("/games/next/").url == other.get_absolute_url()
    do(other, ann, "lift", "own")
    done = client.get(f"/games/next/?after={other.pk}", follow=True).text

    assert "the clock laid your card down" in done
    assert "All played!" not in done


def test_a_visit_counts_no_card_of_an_earlier_one(client_of, time, ann, ben):
    game, client = begin(ann, ben, deck=stack("3C", "7H 2H", "5S")), client_of(ann)
    client.get(game.get_absolute_url())
    do(game, ann, "lift", "own")
    do(game, ben, "lift", "own")
    time.passes(minutes=10)

    client.get(game.get_absolute_url())
    do(game, ann, "lift", "own")
    client.get(game.get_absolute_url())

    assert "You placed 1 card." in client.get(f"/games/next/?after={game.pk}", follow=True).text


def test_the_icon_counts_no_live_turn(client_of, ann, ben):
    begin(ann, ben)
    begin(ann, ben, pace="30s")

    assert 'data-turns="1"' in client_of(ann).get("/").text


def test_a_visit_counts_every_turn_and_deal_that_the_tabs_led_to(client_of, time, ann, ben):
    first, second, _ = begin_match(ann, ben, deck=stack("3C", "7H 2H", "5S 5D"))
    client = client_of(ann)
    client.get("/games/next/", follow=True)
    for deal, players in ((first, (ann, ben, ann, ben)), (second, (ben, ann))):
        for player in players:
            time.passes(seconds=20)
            client.get(deal.get_absolute_url(), headers={"Referer": first.get_absolute_url()})
            do(deal, player, "lift", "own")

    client.get(f"/games/next/?after={second.pk}")

    assert "You placed 3 cards." in client.get("/games/done/").text


def test_a_visit_tells_of_games_and_matches_in_the_order_they_were_played(client, ann, ben, cy):
    single = begin(ann, cy, deck=DECK, pace="1d")
    deal, *_ = begin_match(ann, ben, deck=stack("3C", "7H 2H", "5S 5D"))
    client.get("/games/next/", follow=True)
    for game in (single, deal):
        do(game, ann, "lift", "own")
        client.get(f"/games/next/?after={game.pk}", follow=True)

    assert "Cy You placed 1 card. Ben You placed 1 card." in words(client.get("/games/done/").text)


def test_a_full_live_table_heads_the_flow_only_once_the_others_are_there(client_of, ann, ben):
    slow, live = begin(ann, ben), open_table(ben, pace="30s")
    presence.note_watching([live.seats.get().pk], watching=False)
    seating.join(live.pk, ann)
    assert client_of(ann).get("/games/next/").url == slow.get_absolute_url()

    presence.note_watching([live.seats.get(user=ben).pk], watching=True)
    assert client_of(ann).get("/games/next/").url == live.get_absolute_url()
