"""A tap is judged by when it arrived, and whoever loses something to time is told."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.daily.scoring import thinking
from games.models import Actor, Outage, Server
from games.moderation import disputes
from games.play import clock, taps, writer
from games.words import Refused
from tests.support.tables import GLANCE, begin, do, let_stand, read, stack, watch

DECK = stack("5S", "6H 7H 2D", "AC 4C", "3S")
LAST_RUN = "6H 7H AH 2H 3H 4H 5H 6C 7C AC 2C 3C 4C 5C"
ITS_PLACES = [*["table:0"] * 6, "table:new", *["table:1"] * 6, "table:new"]


@pytest.fixture
def holding(time, ann, ben, cy):
    """Ann has five seconds, and the server two more, for a card that belongs on the table."""
    game = begin(ann, ben, cy, deck=DECK, **GLANCE)
    do(game, ann, "lift")
    return game


@pytest.fixture
def looking(holding, ann, ben):
    """Ben has four seconds, and the server two more, to call Ann's mistake."""
    do(holding, ann, "own")
    watch(holding, ben)
    return holding


@pytest.fixture
def page(client_of):
    return lambda game, user: client_of(user).get(game.get_absolute_url()).text


@pytest.fixture
def other_server(settings, time):
    settings.REDIS_URL = "redis://another server is only a row here"
    now = timezone.now()
    return Server.objects.create(name="other", answered_until=now, heard_at=now)


def actors(game):
    return list(game.moves.values_list("actor", flat=True))


def test_a_call_that_arrived_in_time_counts_however_long_it_waited(looking, time, ben):
    arrived_at = timezone.now() + timedelta(seconds=3)
    time.traveller.shift(timedelta(minutes=1))

    table = writer.submit(looking.pk, ben.pk, {"do": "call"}, looking.version, arrived_at)

    assert table.position.calls[0].zouaved == 0
    assert table.game.looked_for == timedelta(seconds=3)


def test_the_clock_does_not_pass_a_tap_that_waits_at_another_server(holding, other_server, time):
    for _ in range(20):
        time.traveller.shift(timedelta(seconds=1))
        Server.objects.update(heard_at=timezone.now())
        clock.tick()

    assert actors(holding) == [Actor.PLAYER]


def test_a_server_that_is_silent_for_ten_seconds_is_an_outage(holding, other_server, time):
    for _ in range(10):
        assert not Outage.objects.exists()
        time.passes_with_the_site_down(seconds=1)

    assert Outage.objects.get().began_at == other_server.answered_until
    assert actors(holding) == [Actor.PLAYER]
    time.passes(seconds=12)
    assert actors(holding) == [Actor.PLAYER, Actor.CLOCK]


@pytest.mark.parametrize("stall", [2, 3, 4.9])
def test_a_short_stall_is_added_to_a_cards_count(holding, time, stall):
    time.passes_with_the_site_down(seconds=stall)

    assert read(holding).game.card_deadline - timezone.now() == timedelta(seconds=7)


def test_a_short_stall_leaves_alone_a_look_that_was_already_on_the_screen(looking, time):
    time.passes(seconds=2)

    time.passes_with_the_site_down(seconds=3)

    assert read(looking).game.look_began_at


@pytest.mark.parametrize(("after", "stall"), [(0, 3), (2, 5), (2, 600)])
def test_a_look_that_a_stall_may_have_spoilt_can_be_called_or_watched_again(
    looking, time, page, ben, cy, after, stall
):
    time.passes(seconds=after)

    time.passes_with_the_site_down(seconds=stall)

    assert ["The site stalled" in page(looking, user) for user in (ben, cy)] == [True, False]
    assert 'id="watch"' in page(looking, ben)
    assert do(looking, ben, "call").position.calls[0].zouaved == 0
    assert "The site stalled" not in page(looking, ben)


def test_a_look_that_ran_out_is_explained_until_the_next_tap(looking, time, page, ann, ben):
    time.passes(seconds=6)

    assert ["Your look ran out" in page(looking, user) for user in (ann, ben)] == [False, True]
    with pytest.raises(Refused, match="Your call arrived too late"):
        do(looking, ben, "call")
    assert '<p id="setback">Your look ran out.</p>' in page(looking, ben)
    do(looking, ben, "lift")
    assert "Your look ran out" not in page(looking, ben)


def test_the_clocks_card_is_owned_up_to_however_much_has_been_played_since(
    time, page, ann, ben, cy
):
    game = begin(ann, ben, cy, deck=stack("5S", "2D", "6H 7H AH 2H 3H 4H 5H 6C 7C", "3S"))
    time.passes(days=3)
    do(game, ben, "lift", *["table:0"] * 6, "table:new", "table:1", "own")

    shown = page(game, ann)

    assert "Your time ran out, so the clock laid your card down." in shown
    captions = re.findall(r'data-caption="([^"]*)"', shown)
    assert captions[1].startswith("Time is up for you, so the clock lays the two of diamonds")
    assert not any(caption.startswith("You ") for caption in captions)


def test_only_its_holder_is_shown_a_cards_count(holding, page, ann, ben):
    assert ['class="seconds"' in page(holding, user) for user in (ann, ben)] == [True, False]


def test_thinking_time_ends_when_a_tap_arrives(holding, time, ann):
    arrived_at = timezone.now() + timedelta(seconds=2)
    time.traveller.shift(timedelta(seconds=6))

    table = writer.submit(holding.pk, ann.pk, {"do": "place", "on": "own"}, 1, arrived_at)

    assert thinking(table) == timedelta(seconds=2)


@pytest.mark.parametrize(
    ("tapped_after", "says"),
    [
        (5.5, "arrived 1.5 seconds before its deadline"),
        (7.8, "arrived 0.8 seconds after its deadline"),
        (None, "never arrived"),
    ],
)
def test_a_case_shows_when_each_timed_tap_arrived(
    holding, time, client_of, ann, ben, mona, tapped_after, says
):
    time.passes(seconds=tapped_after or 7)
    if tapped_after:
        client_of(ann).post(f"{holding.get_absolute_url()}act/", {"on": "own", "version": 1})
    watch(holding, ben)
    time.passes(seconds=2)
    do(holding, ben, "call")
    case = disputes.dispute_call(holding.pk, 0, ann, "connection", "I was in time.")

    shown = client_of(mona).get(f"/admin/games/dispute/{case.pk}/change/").text

    placing, calling = re.findall(r'id="\w+-tap">(.*?)</dd>', shown, re.DOTALL)
    assert re.findall(r"(\w+)'s tap to (\w+)", shown) == [("Ann", "place"), ("Ben", "call")]
    assert says in placing
    assert "arrived 4.0 seconds before its deadline" in calling


def test_a_card_that_came_after_the_clocks_is_told_so(holding, time, ann):
    time.passes(seconds=7)

    with pytest.raises(Refused, match="after your time ran out"):
        do(holding, ann, "table:0", version=1)


def test_a_rated_table_says_so_and_offers_no_extra_time(time, page, ann, ben):
    rated, friendly = (begin(ann, ben, listed=listed, **GLANCE) for listed in (True, False))

    assert [" · Rated" in page(game, ann) for game in (rated, friendly)] == [True, False]
    assert ["/extra-time/" in page(game, ann) for game in (rated, friendly)] == [False, True]


@pytest.mark.parametrize("how", ["stands", "runs out"])
def test_the_game_ends_with_the_look_at_its_last_card(time, page, ann, ben, how):
    game = begin(ann, ben, deck=stack("5S", LAST_RUN, ""), **GLANCE)
    do(game, ann, "lift", *ITS_PLACES)
    watch(game, ben)

    if how == "stands":
        taps.let_stand(game.pk, ben.pk, game.version)
    else:
        time.passes(minutes=1)

    assert read(game).view.order == (0, 1)
    assert ("Your look ran out" in page(game, ben)) == (how == "runs out")


def test_a_last_card_that_is_a_misfit_starts_nobodys_count(time, ann, ben):
    game = begin(ann, ben, deck=stack("5S", LAST_RUN, ""), **GLANCE)
    do(game, ann, "lift", *ITS_PLACES[:-2], "table:new", "table:1")

    table = let_stand(game, ben)

    assert (table.is_playing, table.awaited.user, table.view.held) == (True, ben, None)


def test_at_leisure_the_last_card_waits_for_its_call(time, page, ann, ben):
    game = begin(ann, ben, deck=stack("5S", LAST_RUN, ""), snap=5)
    do(game, ann, "lift", *ITS_PLACES)

    time.passes(days=1)

    assert "Ann played a last card. Call it, or lift to let it stand." in page(game, ben)


def test_a_look_is_given_back_even_if_it_began_while_the_heartbeat_lagged(holding, time, ann, ben):
    do(holding, ann, "own")
    time.traveller.shift(timedelta(seconds=3))
    watch(holding, ben)

    time.passes_with_the_site_down(seconds=30)

    assert (read(holding).has_look_due, read(holding).game.look_began_at) == (True, None)


def test_a_lift_that_came_in_a_live_tables_pause_is_refused_however_long_it_waited(
    time, ann, ben, cy
):
    game = begin(ann, ben, cy, pace="30s")
    do(game, ann, "lift", "own")
    arrived_at = timezone.now() + timedelta(seconds=0.5)
    time.traveller.shift(timedelta(seconds=3))

    with pytest.raises(Refused, match="two seconds to call"):
        writer.submit(game.pk, ben.pk, {"do": "lift"}, game.version, arrived_at)


@pytest.mark.parametrize("after_the_last_beat", [0, 1.1])
def test_a_stall_does_not_use_up_the_time_to_call(time, ann, ben, cy, after_the_last_beat):
    game = begin(ann, ben, cy, pace="30s")
    time.traveller.shift(timedelta(seconds=after_the_last_beat))
    do(game, ann, "lift", "own")

    time.passes_with_the_site_down(seconds=4)

    with pytest.raises(Refused, match="two seconds to call"):
        do(game, ben, "lift")


def test_a_server_that_reports_but_answers_nothing_is_an_outage_after_a_minute(other_server, time):
    for _ in range(60):
        assert not Outage.objects.exists()
        Server.objects.update(heard_at=timezone.now())
        time.passes_with_the_site_down(seconds=1)

    assert Outage.objects.exists()


def test_a_look_that_was_given_back_is_not_spoken_of_at_a_later_turn(time, page, ann, ben, cy):
    game = begin(ann, ben, cy, deck=DECK, **GLANCE)
    ben.seats.update(stand_in=True)
    do(game, ann, "lift", "own")
    watch(game, cy)
    time.passes_with_the_site_down(seconds=6)
    page(game, ben)  # he is back, and the look is his

    let_stand(game, ben)
    do(game, ben, "lift", "own")

    assert "The site stalled" not in page(game, cy)
