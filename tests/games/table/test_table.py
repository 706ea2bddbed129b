import json
import re

import pytest
from django.db import transaction
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.models import Move
from games.play import history
from games.rules.cards import CARDS
from games.table import publishing
from games.words import Refused, card_name
from tests.support.site import attribute
from tests.support.tables import begin, do, play_rightly, read, stack


@pytest.fixture
def game(ann, ben, cy):
    return begin(ann, ben, cy, deck=stack("5S", "6H 7H 2D", "AC 4C", "3S"), listed=True)


def spots(page):
    return re.findall(r'name="on" value="([^"]+)"', page)


def test_a_turn_is_plain_forms(client_of, game, ann):
    client, address = client_of(ann), game.get_absolute_url()

    assertRedirects(client.post(f"{address}act/", {"do": "lift", "version": 0}), address)
    page = client.post(f"{address}act/", {"on": "table:0", "version": 1}, follow=True).text

    assert 'data-pile="table:0" data-card="6H"' in page
    assert 'data-pile="hand" data-card="7H"' in page
    names = ("version", "status", "turn", "seat", "table-card")
    assert [attribute(page, name) for name in names] == ["2", "playing", "0", "0", "5S"]


def test_each_pile_is_drawn_once(client, game):
    piles = re.findall(r'data-pile="([^"]+)"', client.get(game.get_absolute_url()).text)

    packs = [f"{pack}:{seat}" for pack in ("first", "second") for seat in range(3)]
    assert sorted(piles) == sorted(["table:0", "hand", *packs])


def test_a_player_who_waits_is_read_the_packs_going_left_and_then_their_own(client_of, game, ben):
    page = client_of(ben).get(game.get_absolute_url()).text

    assert re.findall(r'aria-label="(\S+) first pack', page) == ["Cy&#39;s", "Ann&#39;s", "Your"]


def test_wrong_places_are_offered_like_right_ones_and_only_to_the_player(client_of, game, ann, ben):
    do(game, ann, "lift", "own")
    do(game, ben, "lift")

    page = client_of(ben).get(game.get_absolute_url()).text

    assert sorted(spots(page)) == ["own", "side:0", "table:0", "table:new"]
    assert "Place the ace of clubs on Ann&#39;s second pack, showing a six" in page
    assert spots(client_of(ann).get(game.get_absolute_url()).text) == []


def test_a_mistake_and_a_right_placement_give_pages_of_the_same_shape(client_of, ann, ben):
    games = {card: begin(ann, ben, deck=stack("5S", f"{card} 2D", "AC")) for card in ("6H", "3H")}
    for game in games.values():  # first, so that each page has the other as a turn that waits
        do(game, ann, "lift", "table:0", "own")

    def page_after_placing(card):
        game = games[card]
        page = client_of(ben).get(game.get_absolute_url()).text
        return re.findall(r'<(\w+)|class="([^"]*)"', page)

    assert page_after_placing("6H") == page_after_placing("3H")


@pytest.mark.parametrize("what", ["", "log/", "replay/?at=2", "since/0/"])
def test_no_page_of_a_running_game_names_a_buried_card(client_of, game, ann, ben, what):
    do(game, ann, "lift", "table:0")

    page = client_of(ben).get(game.get_absolute_url() + what).text

    named = {code for code, card in CARDS.items() if card_name(card) in page or f'"{code}"' in page}
    assert "6H" in named
    assert named <= {"5S", "6H", "7H", "2D", "AC", "3S"}
    assert game.deal.salt not in page


def test_everyone_is_told_why_a_call_was_right(client, game, ann, ben):
    do(game, ann, "lift", "own")
    do(game, ben, "call")

    assertContains(
        client.get(game.get_absolute_url()),
        "The 6 belonged on the table&#39;s 5. Ann takes a card from each player.",
    )


def test_a_player_sees_their_false_calls_run_out(client_of, game, ann, ben):
    client = client_of(ben)
    do(game, ann, "lift")
    for left in ("2 false calls left", "1 false call left"):
        do(game, ann, "table:0")
        assertContains(client.get(game.get_absolute_url()), left)
        do(game, ben, "call")
    do(game, ann, "own")

    page = client.get(game.get_absolute_url())
    assertContains(page, "No false calls left")
    assertNotContains(page, 'value="call"')


@pytest.mark.parametrize(("pace", "confirms"), [("1d", True), ("30s", False)])
def test_a_call_takes_a_confirming_tap_at_a_slow_table(client_of, ann, ben, pace, confirms):
    game = begin(ann, ben, pace=pace)
    do(game, ann, "lift", "own")

    assert ("Yes, call it" in client_of(ben).get(game.get_absolute_url()).text) == confirms


def test_the_end_shows_the_order_and_who_is_zouaved(client, game):
    table = play_rightly(game)

    page = client.get(game.get_absolute_url()).text

    result = page[page.index('class="order"') : page.index('id="felt"')]
    assert re.findall("<bdi>(.*?)</bdi>", result) == [table.names[n] for n in table.view.order]
    assert f"{table.names[table.view.order[-1]]} is ZOUAVED" in page


def test_a_refusal_sends_htmx_the_reason_and_the_current_table(client_of, game, ann):
    do(game, ann, "lift")

    reply = client_of(ann).post(
        f"/games/{game.pk}/act/", {"do": "lift", "version": 0}, headers={"HX-Request": "true"}
    )

    assert "already gone through" in json.loads(reply["HX-Trigger"])["refused"]["why"]
    assert attribute(reply.text, "version") == "1"


@pytest.mark.parametrize(
    "data",
    [
        {"do": "lift"},
        {"do": "lift", "version": "x"},
        {"do": "lift", "version": 7},
        {"do": "dance", "version": 0},
        {"on": "\x00", "version": 0},
    ],
)
def test_a_malformed_action_is_explained_and_changes_nothing(client_of, game, ann, data):
    page = client_of(ann).post(f"/games/{game.pk}/act/", data, follow=True)

    assertContains(page, "note error")
    assert not Move.objects.exists()


def test_nobody_acts_for_another_seat(client_of, game, ben, mona):
    for user in (ben, mona):
        client_of(user).post(f"/games/{game.pk}/act/", {"do": "lift", "seat": 0, "version": 0})

    assert not Move.objects.exists()


def test_leaving_is_confirmed_first(client_of, game, ben):
    client = client_of(ben)

    assertContains(client.get(f"/games/{game.pk}/leave/"), "Leave this game?")
    assert read(game).position.left == ()
    client.post(f"/games/{game.pk}/leave/")
    assert read(game).position.left == (1,)
    with pytest.raises(Refused, match="You have left"):
        do(game, ben, "lift")


def test_an_action_that_is_rolled_back_is_not_remembered(transactional_db, game, ann):
    do(game, ann, "lift")

    with pytest.raises(ZeroDivisionError), transaction.atomic():  # noqa: PT012
        do(game, ann, "own")
        raise ZeroDivisionError

    assert str(do(game, ann, "table:0").view.held) == "7H"
    *_, replayed = history.moments(game)
    assert replayed.position == read(game).position


def test_a_returning_player_is_told_what_they_missed(client_of, game, ann, ben, cy):
    client, address = client_of(ann), game.get_absolute_url()
    do(game, ann, "lift", "own")
    do(game, ben, "lift", "own")
    do(game, cy, "call")

    page = client.get(address).text

    recap = page[page.index("Since you last looked") : page.index("Replay from there")]
    assert re.findall(r'class="told">(\w+ \w+)', recap) == ["Ben places", "Cy calls"]
    assert "ace of clubs" in recap
    assert "replay/?at=2" in recap
    assertContains(client.get(address), "Since you last looked")  # a reload keeps it
    play_rightly(game, until=lambda table: table.game.version > 5 and table.game.turn == 1)
    assertNotContains(client.get(address), "Since you last looked")


@pytest.mark.django_db(transaction=True)
def test_a_move_stands_and_is_acknowledged_though_telling_of_it_fails(
    ann, ben, monkeypatch, caplog
):
    game = begin(ann, ben)
    monkeypatch.setattr(publishing.publisher, "send", lambda *args, **kwargs: 1 / 0)
    assert do(game, ann, "lift").game.version == 1
    assert "ZeroDivisionError" in caplog.text
