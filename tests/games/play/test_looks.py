import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from games import jobs
from games.models import Actor, Drop, Game, Notice, TurnReminder
from games.moderation import evidence
from games.play import reminders, taps, writer
from games.players import holidays, preferences
from games.words import Refused
from tests.support.site import attribute
from tests.support.tables import (
    GLANCE,
    begin,
    do,
    let_stand,
    play_rightly,
    read,
    short_deck,
    stack,
    watch,
)

DECK = stack("5S", "6H 7H 2D", "AC 4C", "3S")


@pytest.fixture
def game(time, ann, ben, cy):
    """Ann has played two cards, the second wrongly, and the look is Ben's."""
    game = begin(ann, ben, cy, deck=DECK, **GLANCE)
    do(game, ann, "lift", "table:0", "own")
    return game


def is_veiled(page):
    return bool(re.search(r'<div id="table"[^>]* data-veiled', page))


def test_everyone_but_its_player_sees_the_table_as_it_was_before_the_turn(
    game, client_of, ann, ben, cy
):
    pages = {user: client_of(user).get(game.get_absolute_url()).text for user in (ann, ben, cy)}

    for user, page in pages.items():
        assert is_veiled(page) == (user != ann)
        assert ('data-card="6H"' in page) == (user == ann)
        assert (attribute(page, "version"), attribute(page, "turn")) == ("3", "1")
    assert ['id="watch"' in page for page in pages.values()] == [False, True, False]


def test_first_packs_lie_face_down_until_the_game_ends(time, client_of, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "6H", "AC"), **GLANCE)
    do(game, ann, "lift")
    showing = re.compile(r'data-pile="first:\d" data-card')

    def shows_a_first_pack():
        pages = (f"replay/?at={at}" for at in range(game.version + 1))
        return any(showing.search(client.get(address + page).text) for page in ("", *pages))

    client, address = client_of(ann), game.get_absolute_url()
    play_rightly(game, until=lambda table: table.game.version > 12)
    assert not shows_a_first_pack()
    play_rightly(game)
    assert shows_a_first_pack()


def test_only_the_next_person_gets_the_look_and_can_call_only_during_it(game, ben, cy):
    for user in (ben, cy):
        with pytest.raises(Refused, match="only during your look"):
            do(game, user, "call")
    with pytest.raises(Refused, match="No turn is waiting for you"):
        watch(game, cy)
    with pytest.raises(Refused, match="not been watched"):
        do(game, ben, "lift")
    watch(game, ben)
    with pytest.raises(Refused, match="only during your look"):
        do(game, cy, "call")

    table = do(game, ben, "call")

    assert table.position.calls[0].zouaved == 0
    assert game.veiled_from is None


def test_the_server_allows_two_seconds_more_than_it_shows(game, time, client_of, ben):
    page = client_of(ben).post(
        f"{game.get_absolute_url()}look/", {"version": 3}, headers={"HX-Request": "true"}
    )
    shown = sum(map(float, re.findall(r'data-seconds="([\d.]+)"', page.text)))
    assert shown == 2 * 1.5 + 2.5
    assert "You have 5 seconds." in client_of(ben).get(game.get_absolute_url()).text

    time.passes(seconds=shown + 1.9)
    assert read(game).has_look_due
    time.traveller.shift(timedelta(seconds=0.2))  # and the clock has yet to notice
    with pytest.raises(Refused, match="too late"):
        do(game, ben, "call")

    time.passes(seconds=1)
    assert not read(game).has_look_due


def test_asking_again_joins_the_look_and_an_ended_one_never_comes_back(game, time, ben):
    ends_at = watch(game, ben).game.look_ends_at
    time.passes(seconds=3)
    assert watch(game, ben).game.look_ends_at == ends_at

    taps.let_stand(game.pk, ben.pk, game.version)

    with pytest.raises(Refused, match="No turn is waiting"):
        watch(game, ben)
    with pytest.raises(Refused, match="only during your look"):
        do(game, ben, "call")


def test_letting_one_turn_stand_twice_does_not_take_the_next_look_away(time, ann):
    game = begin(ann, bot_count=2, deck=stack("5S", "2H", "7C", "7D"), **GLANCE)
    do(game, ann, "lift", "own")
    first = game.version
    let_stand(game, ann)
    watch(game, ann)

    table = taps.let_stand(game.pk, ann.pk, first)

    assert table.game.look_began_at
    assert table.game.version > first


def test_bots_play_at_once_but_never_past_a_look(time, ann, ben):
    game = begin(ann, ben, bot_count=2, deck=stack("5S", "2H", "7C", "7D", "7S"), **GLANCE)
    do(game, ann, "lift", "own")
    deadline, watched = game.deadline, []

    while (table := read(game)).has_look_due:
        time.passes(minutes=5)
        assert read(game).game.version == table.game.version
        assert (table.game.awaited, table.game.deadline) == (3, deadline)
        watched.append(table.position.open[0].seat)
        let_stand(game, ben)

    assert watched == [0, 1, 2]
    assert table.to_play.user == ben


def test_one_notice_covers_the_whole_sitting(time, ann, ben):
    game = begin(ann, ben, bot_count=1, deck=stack("5S", "2H", "7C", "7D"), **GLANCE)
    Notice.objects.all().delete()
    do(game, ann, "lift", "own")
    let_stand(game, ben)
    time.passes(minutes=5)
    reminders.look_at_due()

    assert list(Notice.objects.values_list("user", "kind")) == [(ben.pk, "turn")]
    assert TurnReminder.objects.get().version == 2


def test_a_turn_that_no_person_could_look_at_has_no_veil(time, ann):
    game = begin(ann, bot_count=1, deck=stack("5S", "6H 2H", "7C"), **GLANCE)

    do(game, ann, "lift", "table:0")

    assert game.veiled_from is None


def test_a_look_begun_before_the_deadline_runs_to_its_end(game, time, ben):
    time.passes(days=3, seconds=-1)
    watch(game, ben)
    time.passes(seconds=5)

    assert do(game, ben, "call").position.calls


def test_a_lapsed_sitting_lifts_the_veil_and_the_clock_plays_the_turn(game, time, ben):
    time.passes(days=3)

    table = read(game)
    assert [move.actor for move in game.moves.all()[3:]] == [Actor.CLOCK, Actor.CLOCK]
    assert (table.game.veiled_from, table.awaited.name, table.seats[1].lapses) == (3, "Cy", 1)


def test_a_look_that_lapses_on_the_last_card_ends_the_game_and_lays_nothing(time, ann, ben):
    game = begin(ann, ben, deck=short_deck(), **GLANCE)
    play_rightly(game, until=lambda table: table.position.card_count(0) == 0 and table.has_look_due)

    time.passes(days=3, seconds=1)
    time.passes(seconds=5)

    assert read(game).position.order == (0, 1)
    assert not game.moves.filter(actor=Actor.CLOCK).exists()


def test_a_holiday_moves_the_deadline_of_a_sitting(time, ann, ben):
    game = begin(ann, ben, bot_count=1, deck=stack("5S", "2H", "7C", "7D"), **GLANCE)
    do(game, ann, "lift", "own")

    holidays.begin(ben, 2)

    assert read(game).game.deadline == game.deadline + timedelta(days=2)


@pytest.mark.parametrize("trouble", ["outage", "restart"])
def test_a_look_that_the_site_cut_short_is_given_back(game, time, ben, trouble, settings):
    settings.REDIS_URL = ""
    watch(game, ben)
    time.passes(seconds=1)
    if trouble == "outage":
        time.passes_with_the_site_down(minutes=2)
    else:
        jobs.get_ready()

    table = read(game)
    assert (table.has_look_due, table.game.look_began_at) == (True, None)
    watch(game, ben)
    assert do(game, ben, "call").position.calls


def test_the_look_passes_on_when_its_owner_leaves(game, ben, cy):
    with writer.editing(game.pk) as table:
        writer.leave(table, table.seats[1], Actor.PLAYER)

    watch(game, cy)

    assert do(game, cy, "call").position.calls[0].zouaved == 0


def test_a_look_that_its_owner_walks_out_of_goes_to_nobody_else(game, ben):
    watch(game, ben)

    table = do(game, ben, "leave")

    assert table.position.open[0].seat == 1  # the stand-in has played, and Cy looks at that
    assert table.awaited.name == "Cy"


def test_a_player_with_no_calls_left_is_shown_the_turn_all_the_same(time, client_of, ann, ben):
    game = begin(ann, ben, deck_size=52, **GLANCE)
    while read(game).position.false_calls_left(1):
        play_rightly(game, until=lambda table: table.has_look_due and table.awaited.user == ben)
        watch(game, ben)
        do(game, ben, "call")
    play_rightly(game, until=lambda table: table.has_look_due and table.awaited.user == ben)
    watch(game, ben)

    page = client_of(ben).get(game.get_absolute_url()).text

    assert "data-look" in page
    assert 'id="no-call"' in page
    assert 'value="call"' not in page


def test_the_count_starts_once_the_winding_back_has_been_shown(time, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "2H 3D", "7C"), **GLANCE)
    do(game, ann, "lift", "table:0", "own")
    let_stand(game, ben)

    do(game, ben, "lift")

    assert game.card_deadline - timezone.now() == timedelta(seconds=2 + 5 + 2)


@pytest.mark.parametrize(("chosen", "look", "card"), [("triple", 18.5, 17), ("untimed", 0, 0)])
def test_extra_time_lengthens_the_look_and_the_count_and_shows_at_the_seat(
    game, client_of, ann, ben, chosen, look, card
):
    def seconds_until(at):
        return (at - timezone.now()).total_seconds() if at else 0

    client_of(ben).post("/accounts/extra-time/", {"extra_time": chosen})

    assert seconds_until(watch(game, ben).game.look_ends_at) == look
    let_stand(game, ben)
    assert seconds_until(do(game, ben, "lift").game.card_deadline) == card
    assert f'<span class="tag">{chosen}' in client_of(ann).get(game.get_absolute_url()).text


def test_changing_extra_time_does_not_stretch_a_look_under_way(game, time, ben):
    watch(game, ben)
    preferences.change(ben, extra_time="untimed")

    time.passes(seconds=8)

    assert not read(game).has_look_due


def test_a_drop_during_a_look_is_evidence(game, ben):
    watch(game, ben)
    drop = Drop.objects.create(seat=ben.seats.get())

    found = evidence.Evidence(do(game, ben, "call"), 0)

    assert found.in_a_look
    assert found.callers_drops == [drop]


@pytest.mark.parametrize(
    ("sent", "glance", "snap"),
    [
        ({"glance": "on", "snap": 0}, True, 5),
        ({"glance": "on", "snap": 3}, True, 3),
        ({"glance": "on", "pace": "30s"}, False, 0),
        ({}, False, 0),
    ],
)
def test_the_new_table_form(client_of, ann, sent, glance, snap):
    client = client_of(ann)
    assert re.search(r'name="glance"[^>]* checked', client.get("/games/new/").text)

    client.post("/games/new/", {"seats": 2, "pack": 28} | sent)

    assert Game.objects.values_list("glance", "snap").get() == (glance, snap)


def test_hurrying_stops_at_the_players_next_chance_to_call(time, ann):
    deck = stack("5S", "2H", "6C 7C 7H", "7D")
    game = begin(ann, bot_count=2, strength="veteran", deck=deck)  # who make no false call
    do(game, ann, "lift", "own")

    table = taps.hurry(game.pk, ann.pk, game.version)

    assert (table.position.open[0].seat, table.position.turn, table.view.held) == (1, 2, None)
    assert taps.hurry(game.pk, ann.pk, game.version).game.version == table.game.version


def test_bots_cannot_be_hurried_in_company(time, ann, ben):
    game = begin(ann, ben, bot_count=1)

    with pytest.raises(Refused, match="alone with them"):
        taps.hurry(game.pk, ann.pk, game.version)


def test_a_player_is_told_when_the_count_ran_out(time, client_of, ann, ben):
    game = begin(ann, ben, **GLANCE)
    do(game, ann, "lift")

    time.passes(seconds=7)

    pages = [client_of(user).get(game.get_absolute_url()).text for user in (ann, ben)]
    assert ["Your time ran out" in page for page in pages] == [True, False]


def let_a_stand_in_take_over(game, time, user):
    while not user.seats.get().stand_in:
        play_rightly(game, until=lambda table: table.awaited.user == user)
        time.passes(days=3)


def test_a_player_who_comes_back_in_anothers_look_is_awaited_on_their_own_clock(
    time, client_of, ann, ben, cy
):
    game = begin(ann, ben, cy, deck_size=52, **GLANCE)
    let_a_stand_in_take_over(game, time, ben)
    play_rightly(game, until=lambda table: table.has_look_due and table.to_play.user == ben)
    time.passes(days=2)
    watch(game, cy)
    client_of(ben).get(game.get_absolute_url())
    holidays.begin(ben, 5)

    table = let_stand(game, cy)

    assert table.awaited.user == ben
    assert table.game.deadline - timezone.now() == timedelta(days=5 + 3)
    assert TurnReminder.objects.get().number == 1


def test_a_player_who_comes_back_during_a_turn_gets_a_look_at_it(time, client_of, ann, ben):
    game = begin(ann, ben, deck_size=52, **GLANCE)
    let_a_stand_in_take_over(game, time, ben)
    play_rightly(game, until=lambda table: table.view.held)

    assert is_veiled(client_of(ben).get(game.get_absolute_url()).text)
    table = do(game, ann, "own")

    assert (table.has_look_due, table.awaited.user) == (True, ben)


def test_a_stored_game_that_awaited_the_last_looker_awaits_the_player_to_play(game, time, ben):
    let_stand(game, ben)
    holidays.begin(ben, 2)
    Game.objects.update(awaited=2, deadline=timezone.now())
    migration = import_module("games.migrations.0014_await_whoever_came_back")

    migration.await_the_seat_to_play(apps, connection.schema_editor())

    table = read(game)
    assert table.awaited.user == ben
    assert table.game.due_at == table.game.deadline == timezone.now() + timedelta(days=2 + 3)


def test_a_glance_table_goes_round_its_phases(time, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "6H 2D", "AC"), **GLANCE)

    tables = [read(game), do(game, ann, "lift"), do(game, ann, "table:0"), do(game, ann, "own")]
    tables += [watch(game, ben), let_stand(game, ben)]

    phases = [table.phase.name for table in tables]
    assert phases == ["OPEN", "PLAYING", "PLAYING", "LOOK_DUE", "LOOKING", "OPEN"]
