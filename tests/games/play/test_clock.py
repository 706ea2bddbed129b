from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains

from games.models import Actor, Deal, Game, Outage
from games.play import history, outages
from games.players import holidays
from games.rules.referee import findings
from games.table import presence
from games.words import Refused
from tests.support.tables import begin, do, open_table, read, stack

DECK = stack("5S", "6H 7H 2D", "AC 4C", "3S")


def time_left(game):
    return read(game).game.deadline - timezone.now()


def actors(game):
    return list(game.moves.values_list("actor", flat=True))


def play_a_round(game, *players):
    for player in players:
        do(game, player, "lift", "own")


def miss_three_turns(game, time, *others):
    for _ in range(3):
        time.passes(days=3)
        for player in others:
            do(game, player, "lift", "own")


@pytest.fixture
def game(time, ann, ben, cy):
    return begin(ann, ben, cy, deck=DECK)


def test_at_the_deadline_the_clock_lays_the_card_down_and_can_be_called(game, time, client_of, ben):
    time.passes(days=3, seconds=-1)
    assert actors(game) == []

    time.passes(seconds=1)

    assert actors(game) == [Actor.CLOCK] * 2
    assertContains(client_of(ben).get(game.get_absolute_url()), "by the clock")
    assert do(game, ben, "call").position.calls[0].zouaved == 0


def test_the_clock_places_nothing_if_its_lift_ends_the_game(time, ann, ben):
    run = "6H 7H AH 2H 3H 4H 5H 6C 7C AC 2C 3C 4C 5C"
    game = begin(ann, ben, deck=stack("5S", run, ""))
    do(game, ann, "lift", *["table:0"] * 6, "table:new", *["table:1"] * 6, "table:new")

    time.passes(days=3)

    assert read(game).view.order == (0, 1)
    assert actors(game).count(Actor.CLOCK) == 1


def test_only_a_new_turn_moves_the_deadline(game, time, ann, ben, cy):
    time.passes(days=1)
    do(game, ann, "lift", "table:0")
    do(game, ben, "call")
    assert time_left(game) == timedelta(days=2)

    do(game, ann, "own")
    time.passes(days=1)
    do(game, cy, "call")
    do(game, cy, "leave")
    assert time_left(game) == timedelta(days=2)


def test_three_lapses_in_a_row_leave_a_listed_table(time, ann, ben, cy):
    game = begin(ann, ben, cy, listed=True)
    play_a_round(game, ann, ben, cy)

    miss_three_turns(game, time, ben, cy)

    assert read(game).position.left == (0,)


def test_a_turn_taken_starts_the_count_again(time, ann, ben):
    game = begin(ann, ben, listed=True)
    for missed in (False, True, True, False, True, True):
        time.passes(days=3) if missed else do(game, ann, "lift", "own")
        do(game, ben, "lift", "own")

    assert read(game).position.left == ()


def test_at_an_unlisted_table_a_stand_in_plays_until_the_player_is_back(time, client_of, ann, ben):
    game = begin(ann, ben)
    miss_three_turns(game, time, ben)
    assert read(game).game.deadline is None

    while read(game).game.turn == 0:
        time.passes(seconds=1)
    assert actors(game)[-1] == Actor.STAND_IN
    assert not findings(read(game).view.open)

    client_of(ann).get(game.get_absolute_url())
    do(game, ben, "lift", "own")
    time.passes(days=1)
    assert time_left(game) == timedelta(days=2)


@pytest.fixture
def stand_in_to_lift(game, ann, ben):
    do(game, ben, "leave")
    do(game, ann, "lift", "own")
    return game


def test_a_stand_in_waits_an_hour_for_someone_to_look(stand_in_to_lift, time, ann):
    presence.note_all_seen({ann.seats.get().pk: 3})  # her own turn, which she cannot call

    time.passes(minutes=59)
    assert Actor.STAND_IN not in actors(stand_in_to_lift)
    time.passes(minutes=1)
    assert Actor.STAND_IN in actors(stand_in_to_lift)


def test_a_stand_in_leaves_time_to_call_after_a_look(stand_in_to_lift, time, client_of, cy):
    time.passes(minutes=5)
    client_of(cy).get(stand_in_to_lift.get_absolute_url())

    time.passes(seconds=19)
    assert Actor.STAND_IN not in actors(stand_in_to_lift)
    time.passes(seconds=1)
    assert Actor.STAND_IN in actors(stand_in_to_lift)


def test_at_a_live_table_of_three_the_next_lift_waits_two_seconds(time, ann, ben, cy):
    game, pair = begin(ann, ben, cy, pace="30s"), begin(ann, ben, pace="30s")
    do(game, ann, "lift", "own")
    do(pair, ann, "lift", "own")

    assert do(pair, ben, "lift").view.held
    time.passes(seconds=1.9)
    with pytest.raises(Refused, match="two seconds"):
        do(game, ben, "lift")
    time.passes(seconds=0.1)
    assert do(game, ben, "lift").view.held


def test_a_table_that_never_fills_expires(time, ann):
    game = open_table(ann)

    time.passes(days=13)
    assert not read(game).game.was_called_off
    time.passes(days=1)
    assert read(game).game.was_called_off


def test_a_game_against_bots_alone_waits_for_ever(time, ann):
    game = begin(ann, bot_count=2, pace="30s")

    time.passes(days=400)

    assert actors(game) == []


def test_snap_counts_afresh_for_each_card_and_after_an_interruption(time, ann, ben, cy):
    game = begin(ann, ben, cy, deck=DECK, snap=5)
    time.passes(days=1)
    for player, action in ((ann, "lift"), (ann, "table:0"), (ben, "call")):
        do(game, player, action)
        time.passes(seconds=6.9)  # five, and nearly all of the margin
    assert Actor.CLOCK not in actors(game)

    time.passes(seconds=0.1)

    assert actors(game)[-1] == Actor.CLOCK
    assert str(read(game).view.seats[0].second_top) == "7H"


def test_a_player_is_warned_of_snap_before_lifting(client_of, ann, ben):
    page = client_of(ann).get(begin(ann, ben, snap=5).get_absolute_url())

    assertContains(page, "Your turn: 5 seconds a card.")


def test_a_snap_lapse_does_not_count_toward_leaving(time, ann, ben):
    game = begin(ann, ben, snap=5, listed=True)
    for _ in range(4):
        do(game, ann, "lift")
        time.passes(seconds=7)
        do(game, ben, "lift", "own")

    assert actors(game).count(Actor.CLOCK) == 4
    assert read(game).position.left == ()


def test_snap_counts_afresh_after_even_a_short_restart(time, ann, ben):
    game = begin(ann, ben, snap=5)
    do(game, ann, "lift")
    time.traveller.shift(8)

    outages.resume()

    time.passes(seconds=7)
    assert Actor.CLOCK not in actors(game)
    time.passes(seconds=5)
    assert Actor.CLOCK in actors(game)


def test_an_outage_is_given_back_once_before_any_clock_acts(game, time, ann, ben):
    waiting, snap = open_table(ann), begin(ann, ben, snap=5)
    time.passes(days=2)
    do(snap, ann, "lift")

    time.passes_with_the_site_down(days=20)
    time.passes(seconds=0)

    assert (actors(game), actors(snap)) == ([], [Actor.PLAYER])
    assert (time_left(game), time_left(waiting)) == (timedelta(days=1), timedelta(days=12))
    assert Outage.objects.count() == 1
    time.passes(days=1)
    assert actors(game) == [Actor.CLOCK] * 2


@pytest.mark.parametrize(("down", "is_outage"), [(2, False), (9, False), (10, True)])
def test_a_stall_is_given_to_live_turns_and_an_outage_to_all(game, time, ann, ben, down, is_outage):
    live = begin(ann, ben, pace="30s")

    time.passes_with_the_site_down(seconds=down)

    assert time_left(live) == timedelta(seconds=30)
    assert time_left(game) == timedelta(days=3, seconds=0 if is_outage else -down)
    assert Outage.objects.exists() == is_outage


def test_an_outage_does_not_use_up_a_stand_ins_hour(stand_in_to_lift, time):
    time.passes_with_the_site_down(hours=2)

    assert Actor.STAND_IN not in actors(stand_in_to_lift)


def test_one_broken_game_does_not_stop_the_others(game, time, ann, ben, caplog):
    sound = begin(ann, ben)
    Deal.objects.filter(game=game).update(deck="no cards")
    history._latest.clear()

    time.passes(days=3)

    assert actors(sound) == [Actor.CLOCK] * 2
    assert game.pk in caplog.text
    assert Game.objects.get(pk=game.pk).due_at > timezone.now()


def test_a_holiday_pauses_slow_clocks_only(game, time, client_of, ann, ben):
    live = begin(ann, ben, pace="30s")
    time.passes(seconds=10)

    client_of(ann).post("/accounts/holiday/", {"days": 10})

    assert time_left(game) == timedelta(days=13, seconds=-10)
    assert time_left(live) == timedelta(seconds=20)
    assertContains(client_of(ben).get(game.get_absolute_url()), "on holiday")


def test_coming_back_early_restarts_the_clocks_and_keeps_the_days(game, time, ann, ben):
    holidays.begin(ben, 10)
    time.passes(days=1)
    do(game, ann, "lift", "own")
    assert time_left(game) == timedelta(days=12)
    time.passes(days=3)

    holidays.end(ben)
    holidays.end(ben)

    assert time_left(game) == timedelta(days=3)
    assert holidays.days_left(ben) == 17


def test_a_year_has_21_days_of_holiday(time, ann):
    holidays.begin(ann, 20)
    with pytest.raises(Refused, match="already"):
        holidays.begin(ann, 1)
    time.passes(days=20)
    with pytest.raises(Refused, match="You have 1 day of"):
        holidays.begin(ann, 2)

    time.passes(days=365)
    assert holidays.days_left(ann) == 21


def test_snap_counts_afresh_after_a_stall_too_short_to_be_an_outage(time, ann, ben):
    game = begin(ann, ben, snap=5)
    do(game, ann, "lift")

    time.passes_with_the_site_down(seconds=8)

    assert Actor.CLOCK not in actors(game)


def test_a_card_lifted_at_the_last_moment_gets_all_its_seconds(time, ann, ben):
    game = begin(ann, ben, snap=10)
    time.passes(days=3, seconds=-2)
    do(game, ann, "lift")

    time.passes(seconds=11)
    assert Actor.CLOCK not in actors(game)
    time.passes(seconds=1)
    assert (actors(game)[-1], ann.seats.get().lapses) == (Actor.CLOCK, 0)


def test_coming_back_never_starts_snaps_count(time, client_of, ann, ben):
    game = begin(ann, ben, snap=5)
    miss_three_turns(game, time, ben)
    time.passes(seconds=1)
    assert read(game).view.held

    client_of(ann).get(game.get_absolute_url())

    assert (read(game).game.card_deadline, ann.seats.get().stand_in) == (None, False)


def test_a_player_whom_the_clock_removed_is_told_at_home(time, client_of, ann, ben, cy):
    game = begin(ann, ben, cy, listed=True)
    play_a_round(game, ann, ben, cy)
    miss_three_turns(game, time, ben, cy)

    page = client_of(ann).get("/")

    assertContains(page, "You ran out of time, and left")
    assertContains(page, 'id="play-today"')


def test_a_holiday_costs_only_the_time_that_it_lasted(time, client_of, ann):
    holidays.begin(ann, 1)
    time.passes(seconds=2)
    holidays.end(ann)
    assertContains(client_of(ann).get("/accounts/holiday/"), "<strong>21 days</strong>")

    holidays.begin(ann, 21)

    assert ann.holiday_until - timezone.now() == timedelta(days=21, seconds=-2)


def test_a_step_back_of_the_system_clock_changes_no_wait(time, ann, ben, cy):
    live, against_bot = begin(ann, ben, cy, pace="30s"), begin(ann, bot_count=1)
    for game in (live, against_bot):
        do(game, ann, "lift", "own")

    time.passes_with_the_site_down(hours=-1)
    time.passes(seconds=2)

    assert time_left(live) == timedelta(seconds=28)
    assert do(live, ben, "lift").view.held
    assert Actor.BOT in actors(against_bot)
