"""Getting to a table: by invitation, from the lobby, or for a rematch."""

import re

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games.lobby import opening, rematches, seating
from games.models import Game, Message
from games.moderation import reports, rulings
from games.players import holidays, personal_data
from games.table import presence
from games.words import Refused
from tests.support.tables import PASSWORD, begin, do, make_user, open_table, read

SIGN_UP = {"username": "Dee", "password1": PASSWORD}


def finished(*players, **setup):
    game = begin(*players, **setup)
    for player in players[1:]:
        do(game, player, "leave")
    return game


@pytest.mark.parametrize("signup", ["open", "invite"])
def test_a_friend_signs_up_on_the_invitation_and_is_seated(client, settings, ann, signup):
    settings.SIGNUP, game = signup, open_table(ann)
    page = client.get(game.get_absolute_url()).text
    onward = {"next": re.search(r'name="next" value="(.*?)"', page)[1]}

    assertContains(client.post("/accounts/signup/", SIGN_UP | onward | {"password1": "a"}), "short")
    assertRedirects(client.post("/accounts/signup/", SIGN_UP | onward), game.get_absolute_url())

    assert sorted(read(game).names) == ["Ann", "Dee"]


def test_a_player_who_signs_in_to_take_a_seat_is_seated_and_one_who_only_looks_is_not(ann, ben):
    game = open_table(ann)
    for then, seated in (("", ["Ann"]), ("join/", ["Ann", "Ben"])):
        sign_in = {"login": "Ben", "password": PASSWORD, "next": f"/games/{game.pk}/{then}"}

        assertRedirects(Client().post("/accounts/login/", sign_in), game.get_absolute_url())

        assert sorted(read(game).names) == seated


def test_a_friend_whose_seat_went_meanwhile_is_told(client, ann, ben):
    game = open_table(ann)
    client.get(game.get_absolute_url())
    seating.join(game.pk, ben)

    assertContains(client.post("/accounts/signup/", SIGN_UP, follow=True), "last seat is taken")


def test_a_listed_table_opened_signed_out_offers_to_sign_in(client, ann, ben):
    assertContains(client.get(begin(ann, ben, listed=True).get_absolute_url()), "Sign in to play")


def test_a_new_table_form_that_is_sent_twice_opens_one_table(client_of, ann):
    client = client_of(ann)

    def form():
        page = client.get("/games/new/").text
        hidden = dict(re.findall(r'<input type="hidden" name="(\w+)" value="(\w+)"', page))
        return hidden | {"seats": 2, "pack": 28}

    sent = form()
    assert client.post("/games/new/", sent).url == client.post("/games/new/", sent).url
    client.post("/games/new/", form())
    assert Game.objects.count() == 2


def test_a_live_rematch_waits_until_both_are_at_the_table(time, ann, ben):
    rematch = rematches.rematch(finished(ann, ben, pace="30s").pk, ann)
    time.passes(days=2)

    seating.join(rematch.pk, ben)
    time.passes(seconds=40)
    assert read(rematch).game.started_at is None
    assert ann.notices.filter(kind="ready").exists()

    presence.note_watching([rematch.seats.get(user=ann).pk], watching=True)
    time.passes(seconds=1)
    assert read(rematch).is_playing


def test_a_host_cannot_start_a_live_game_on_an_absent_invitee(time, client_of, ann, ben, cy):
    game = open_table(ann, seats=3, pace="30s")
    seating.join(game.pk, ben)
    time.passes(minutes=2)

    with pytest.raises(Refused, match="Wait for Ben"):
        seating.start(game.pk, ann, fill=True)

    client_of(ben).get(game.get_absolute_url())  # which is all that a page without scripts does
    seating.start(game.pk, ann, fill=True)
    assert read(game).is_playing


def test_a_finished_table_says_what_has_become_of_its_rematch(client_of, ann, ben):
    game = finished(ann, ben)

    def says():
        pages = [client_of(player).get(game.get_absolute_url()).text for player in (ann, ben)]
        return [re.findall("asks for a rematch|Go to the rematch", page) for page in pages]

    rematch = rematches.rematch(game.pk, ann)
    assert says() == [["Go to the rematch"], ["asks for a rematch"]]
    seating.get_up(rematch.pk, ben)
    assert says() == [[], []]
    seating.join(rematches.rematch(game.pk, ann).pk, ben)
    assert says() == [["Go to the rematch"]] * 2


def test_a_rematch_does_not_wait_for_a_deleted_account(ann, ben, cy):
    game, pair = finished(ann, ben, cy), finished(ann, cy)
    rematch = rematches.rematch(game.pk, ann)
    seating.join(rematch.pk, ben)

    personal_data.delete(cy)

    assert read(rematch).is_playing
    with pytest.raises(Refused, match="Nobody from this game"):
        rematches.rematch(pair.pk, ann)


def test_one_hosts_tables_do_not_hide_anothers(client_of, ann, ben, cy):
    for _ in range(20):
        open_table(ann, listed=True)

    later = open_table(ben, listed=True)

    assertContains(client_of(cy).get("/"), later.pk)


def test_the_lobby_and_the_table_say_that_a_host_is_on_holiday(time, client_of, ann, ben):
    game = open_table(ann, listed=True)
    holidays.begin(ann, 21)

    for page in ("/", game.get_absolute_url()):
        assertContains(client_of(ben).get(page), "on holiday until 22 March")


def test_a_listed_game_that_has_begun_can_be_found_to_watch(client_of, ann, ben, cy):
    listed, unlisted = begin(ann, ben, listed=True), begin(ann, ben)

    assertContains(client_of(cy).get("/"), listed.pk)
    assertNotContains(client_of(cy).get("/"), unlisted.pk)


def test_one_players_games_do_not_fill_those_to_watch(client_of, ann, ben, cy):
    older = begin(ben, bot_count=1, listed=True)
    as_an_invitee = [begin(make_user(f"Host {number}"), ann, listed=True) for number in range(6)]

    page = client_of(cy).get("/games/lobby/").text

    assert re.findall(r'id="game-(\w+)"', page) == [as_an_invitee[-1].pk, older.pk]


def test_a_voided_waiting_table_does_not_blame_its_host(client, ann, ben, mona):
    game = open_table(ann, seats=3)
    seating.join(game.pk, ben)
    report = reports.file(Message.objects.create(game=game, author=ann), ben, "Rude.")

    rulings.rule(report, mona, "void", "Abuse.")

    assertContains(client.get(game.get_absolute_url()), "A moderator voided it.")


def test_a_table_says_why_it_was_called_off(time, client, ann, ben, cy):
    cancelled, expired, hosted = open_table(ann), open_table(ann), open_table(cy)
    declined = rematches.rematch(finished(ann, ben).pk, ann)

    seating.cancel(cancelled.pk, ann)
    seating.get_up(declined.pk, ben)
    personal_data.delete(cy)
    time.passes(days=14, seconds=1)

    for game, why in (
        (cancelled, "Its host cancelled it."),
        (declined, "had nobody left"),
        (hosted, "Its host is no longer at it."),
        (expired, "did not begin in time"),
    ):
        assertContains(client.get(game.get_absolute_url()), why)


def test_play_now_deals_the_shortest_deck(db):
    assert opening.play_now(make_user("Dee")).deck_size == 28
