import re
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.lobby import rematches, seating
from games.models import Deal, Game, Status
from games.players import blocks
from games.table import presence
from games.words import Refused
from tests.support.tables import begin, do, make_user, open_table, play_rightly, read

NEW = {"seats": 3, "bots": 0, "pack": 28, "pace": "3d", "snap": 0}


def post(client, game, what, **data):
    return client.post(f"/games/{game.pk}/{what}/", data, follow=True)


def test_a_new_table_is_unlisted_and_waits(client_of, ann):
    response = client_of(ann).post("/games/new/", NEW | {"bots": 1, "strength": "veteran"})

    game = Game.objects.get()
    assertRedirects(response, game.get_absolute_url())
    assert (game.status, game.listed) == (Status.WAITING, False)
    assert [seat.strength for seat in game.seats.all()] == ["", "veteran"]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"seats": 10}, "serves 9 seats at most"),
        ({"seats": 14, "pack": 40}, "serves 13 seats at most"),
        ({"seats": 18, "pack": 52}, "less than or equal to 17"),
        ({"seats": 1}, "greater than or equal to 2"),
        ({"seats": "many"}, "whole number"),
        ({"bots": 3}, "leaves 2 for bots"),
        ({"pace": "1y"}, "valid choice"),
    ],
)
def test_an_impossible_table_is_refused_with_the_reason(client_of, ann, change, why):
    assertContains(client_of(ann).post("/games/new/", NEW | change), why)
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("query", "pack", "length"),
    [
        ("", "28", "about 14 turns, up to 42 days"),
        ("seats=4&pace=7d", "28", "about 13 turns, up to 91 days"),
        ("seats=5&pace=1d", "52", "about 46 turns, up to 46 days"),
        ("seats=2&pace=30s", "52", "about 68 turns, up to 34 minutes"),
        ("seats=12", "52", "too few cards for 12 seats"),
    ],
)
def test_the_form_shows_lengths_and_the_usual_pack(client_of, ann, query, pack, length):
    page = client_of(ann).get(f"/games/new/?{query}").text

    assert re.search(r'name="pack" value=""[^>]* checked>', page)
    assert re.search(r'id="forecast".*?(\d+) cards', page, re.S)[1] == pack
    assert length in page


@pytest.mark.parametrize(
    ("pack", "pace", "dealt"), [("", "3d", 28), ("", "30s", 52), (28, "30s", 28)]
)
def test_a_table_has_the_usual_pack_unless_one_is_chosen(client_of, ann, pack, pace, dealt):
    client_of(ann).post("/games/new/", NEW | {"pack": pack, "pace": pace})

    assert Game.objects.get().deck_size == dealt


def test_seventeen_seats_can_be_one_person_and_sixteen_bots(ann):
    table = read(open_table(ann, seats=17, bot_count=16, deck_size=52))

    assert table.is_playing
    assert len(set(table.names)) == 17


def test_play_now_begins_one_game_even_on_a_double_tap(client_of, ann):
    client = client_of(ann)

    first, second = client.post("/games/now/"), client.post("/games/now/")

    game = Game.objects.get()
    assert first.url == second.url == game.get_absolute_url()
    assert (game.status, game.deadline) == (Status.PLAYING, None)


def test_the_game_begins_when_the_seats_are_full(client_of, ann, ben, cy):
    game = open_table(ann)

    assertContains(post(client_of(ben), game, "join"), 'data-status="playing"')
    assertContains(post(client_of(cy), game, "join"), "the last seat is taken")
    assert sorted(read(game).names) == ["Ann", "Ben"]


def test_seats_and_decks_are_drawn_afresh(ann):
    games = [open_table(ann, seats=2, bot_count=1) for _ in range(30)]

    assert {read(game).seat_of(ann.pk).number for game in games} == {0, 1}
    assert Deal.objects.values("deck").distinct().count() == 30


@pytest.mark.parametrize(("data", "seats"), [({}, 2), ({"fill": 1}, 4)])
def test_the_host_can_start_early(client_of, ann, ben, data, seats):
    game = open_table(ann, seats=4)
    seating.join(game.pk, ben)

    post(client_of(ann), game, "start", **data)

    assert len(read(game).view.seats) == seats


def test_the_host_cannot_start_alone(client_of, ann):
    assertContains(post(client_of(ann), open_table(ann), "start"), "needs two players")


def test_an_invitee_can_get_up_or_be_removed(client_of, ann, ben, cy):
    game = open_table(ann, seats=4)
    seating.join(game.pk, ben)
    seating.join(game.pk, cy)

    post(client_of(ben), game, "get-up")
    post(client_of(ann), game, f"seats/{cy.seats.get().pk}/remove")

    assert read(game).names == ["Ann"]


@pytest.mark.parametrize("what", ["start", "cancel", "seats/1/remove"])
def test_only_the_host_runs_the_table(client_of, ann, ben, what):
    game = open_table(ann, seats=3)
    seating.join(game.pk, ben)

    assertContains(post(client_of(ben), game, what), "Only the table&#x27;s host")
    assert read(game).game.status == Status.WAITING


def test_a_cancelled_table_says_so_and_seats_nobody(client_of, ann, ben):
    game = open_table(ann)
    post(client_of(ann), game, "cancel")

    assertContains(client_of(ben).get(game.get_absolute_url()), "called off")
    assertContains(post(client_of(ben), game, "join"), "called off")
    assertNotContains(client_of(ann).get("/"), game.pk)


def test_a_begun_game_cannot_be_cancelled_or_got_up_from(ann, ben):
    game = begin(ann, ben)

    for undo, user in ((seating.cancel, ann), (seating.get_up, ben)):
        with pytest.raises(Refused, match="begun"):
            undo(game.pk, user)


def test_a_block_keeps_both_players_from_each_others_tables(client_of, ann, ben):
    blocks.block(ann, ben)

    for host, invitee in ((ann, ben), (ben, ann)):
        game = open_table(host, listed=True)
        assertNotContains(client_of(invitee).get("/"), game.pk)
        assertContains(post(client_of(invitee), game, "join"), "there is a block")


def test_open_tables_are_limited(monkeypatch, client_of, ann):
    monkeypatch.setattr(seating, "MAX_OPEN_TABLES", 2)
    client = client_of(ann)
    client.post("/games/new/", NEW)
    client.post("/games/new/", NEW)

    assertContains(client.post("/games/new/", NEW), "You sit at 2 tables already")
    assert Game.objects.count() == 2


def test_an_invitation_unfurls_with_its_hosts_name(client, ann):
    page = client.get(open_table(ann).get_absolute_url())

    assertContains(page, '<meta property="og:title" content="Ann invites you to play Zouave">')


def test_a_signed_out_players_move_is_sent_to_sign_in_and_back(client, ann, ben):
    address = begin(ann, ben).get_absolute_url()

    assertRedirects(client.post(f"{address}act/"), f"/accounts/login/?next={address}")


def test_the_home_page_lists_games_in_order_of_need(client_of, ann, ben):
    finished = begin(ann, ben)
    play_rightly(finished)
    listed, unlisted = open_table(ben, listed=True), open_table(ben)
    waiting, their_turn = open_table(ann), begin(ben, ann)
    later, sooner = begin(ann, ben, pace="7d"), begin(ann, ben, pace="1d")

    page = client_of(ann).get("/").text

    wanted = [sooner, later, their_turn, waiting, listed, finished]
    assert re.findall(r'id="game-(\w+)"', page) == [game.pk for game in wanted]
    assert unlisted.pk not in page
    assert "<title>(2) Your turn" in page


def test_finished_games_are_paged(client_of, ann, ben):
    games = [begin(ann, ben) for _ in range(11)]
    for game in games:
        do(game, ben, "leave")

    assert re.findall(r'id="game-(\w+)"', client_of(ann).get("/?page=2").text) == [games[0].pk]


def test_a_rematch_invites_the_same_people_and_moves_the_deal_on(client_of, ann, ben, cy):
    game = begin(ann, ben, cy, listed=True, snap=10)
    play_rightly(game)

    post(client_of(cy), game, "rematch")
    rematch = Game.objects.get(follows=game)
    assertContains(client_of(ann).get("/"), rematch.pk)
    assertContains(post(client_of(make_user("Dot")), rematch, "join"), "This is a rematch")
    post(client_of(ann), rematch, "join")
    post(client_of(ben), game, "rematch")

    table = read(rematch)
    assert table.is_playing
    assert table.names == ["Ben", "Cy", "Ann"]
    assert (rematch.listed, rematch.snap) == (True, 10)


def test_a_rematch_against_bots_begins_at_once(ann):
    game = begin(ann, bot_count=1)
    old_names = do(game, ann, "leave").names

    table = read(rematches.rematch(game.pk, ann))

    assert table.is_playing
    assert table.names == old_names[::-1]


def test_a_rematch_that_was_called_off_can_be_asked_for_again(ann, ben):
    game = begin(ann, ben)
    do(game, ann, "leave")
    first = rematches.rematch(game.pk, ann)
    seating.cancel(first.pk, ann)

    assert rematches.rematch(game.pk, ben) != first


def test_a_live_table_is_offered_only_while_it_is_new_or_attended(time, client_of, ann, ben):
    game, client = open_table(ann, pace="30s", listed=True), client_of(ben)
    assertContains(client.get("/"), game.pk)

    time.passes(minutes=11)
    assertNotContains(client.get("/"), game.pk)
    presence.note_watching([ann.seats.get().pk], watching=True)
    assertContains(client.get("/"), game.pk)


def test_the_finished_table_tells_of_a_rematch(client_of, ann, ben):
    game = begin(ann, ben)
    do(game, ann, "leave")

    rematches.rematch(game.pk, ann)

    assertContains(client_of(ben).get(game.get_absolute_url()), "Ann</bdi> asks for a rematch")


def test_empty_seats_are_filled_with_the_bots_that_were_chosen(client_of, ann):
    client = client_of(ann)
    client.post("/games/new/", NEW | {"strength": "veteran"})

    post(client, game := Game.objects.get(), "start", fill=1)

    assert [seat.strength for seat in read(game).seats if seat.is_bot] == ["veteran"] * 2


def test_a_table_from_before_an_upgrade_is_filled_with_bots_like_those_it_has(ann):
    game = open_table(ann, seats=3, bot_count=1, strength="recruit")
    Game.objects.update(bot_strength="corporal")  # as the new column begins
    migration = import_module("games.migrations.0010_bot_strength_and_why_called_off")

    migration.copy_bot_strength(apps, connection.schema_editor())
    seating.start(game.pk, ann, fill=True)

    assert [seat.strength for seat in read(game).seats if seat.is_bot] == ["recruit"] * 2
