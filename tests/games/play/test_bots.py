import random

import pytest

from games.models import Actor
from games.play import bots
from games.replay.review import Review
from games.rules import Call, view_of
from games.rules.events import Called
from games.rules.referee import Placement, findings
from games.table import presence
from tests.games.rules.examples import after, dealt
from tests.support.tables import begin, do, read, stack


@pytest.fixture
def habits(monkeypatch):
    def always(**chances):
        chances = dict.fromkeys(["slips", "bluffs", "spots", "imagines"], 0) | chances
        monkeypatch.setitem(bots.HABITS, "corporal", bots.Habits(**chances))

    always()
    return always


def watch(user):
    presence.note_watching([user.seats.get().pk], watching=True)


def events(game, kind):
    steps = Review(read(game)).steps
    return [event for step in steps for event in step.events if isinstance(event, kind)]


def wait_for_turn(game, time, seat=0):
    for _ in range(100):
        if read(game).game.turn == seat:
            return
        time.passes(seconds=1)
    pytest.fail("The turn never came.")


def test_stronger_bots_slip_less_bluff_more_and_spot_more():
    position = after(dealt("5S", "7S", "6H"), "lift", "own", "lift")
    holding, erred = view_of(position), view_of(after(position, "own"))
    dice = random.Random(1)

    def rates(habits):
        moves = [str(bots.fallible_move(holding, habits, dice).on) for _ in range(2000)]
        spotted = sum(bots.would_call(erred, habits, dice) for _ in range(2000))
        return -moves.count("own"), moves.count("side:0"), spotted

    for recruit, corporal, veteran in zip(*map(rates, bots.HABITS.values()), strict=True):
        assert recruit < corporal < veteran


def test_a_bot_makes_one_action_a_second(habits, time, ann):
    game = begin(ann, bot_count=1, deck=stack("5S", "2D", "6H 7H 4C"))
    do(game, ann, "lift", "own")

    versions = []
    for _ in range(8):
        time.passes(seconds=0.5)
        versions.append(read(game).game.version)

    assert versions == [2, 3, 3, 4, 4, 5, 5, 6]


@pytest.mark.parametrize("slips", [0, 1])
def test_a_watcher_gets_three_seconds_after_every_turn_right_or_wrong(habits, time, ann, slips):
    habits(slips=slips)
    game = begin(ann, bot_count=2, deck=stack("5S", "2D", "7H 7C 7S 7D", ""))
    watch(ann)
    do(game, ann, "lift", "own")
    wait_for_turn(game, time, seat=2)
    turn_over = read(game)
    assert bool(findings(turn_over.view.open)) == bool(slips)

    time.passes(seconds=2.9)
    assert read(game).game.version == turn_over.game.version
    time.passes(seconds=0.1)
    assert read(game).game.version == turn_over.game.version + 1


@pytest.mark.parametrize(("watching", "erring"), [(False, {2}), (True, {1, 2})])
def test_a_bot_errs_only_where_a_person_can_call_it(habits, time, ann, watching, erring):
    habits(slips=1)
    game = begin(ann, bot_count=2, deck=stack("5S", "2D", "", ""))
    if watching:
        watch(ann)
    do(game, ann, "lift", "own")

    wait_for_turn(game, time)

    assert {found.placement.seat for found in findings(events(game, Placement))} == erring


def test_a_bot_does_not_err_before_a_person_who_can_call_no_more(habits, time, ann):
    game = begin(ann, bot_count=1, deck=stack("5S", "2D", "6H 7H 4C"))
    do(game, ann, "lift", "own")
    time.passes(seconds=1)
    for _ in range(2):
        time.passes(seconds=1)
        do(game, ann, "call")
    habits(slips=1)

    wait_for_turn(game, time)

    assert not findings(events(game, Placement))


def test_a_bot_calls_a_persons_mistake(habits, time, ann):
    habits(spots=1)
    game = begin(ann, bot_count=1, deck=stack("5S", "6H", ""))
    do(game, ann, "lift", "own")

    time.passes(seconds=1)

    assert (game.moves.last().action, game.moves.last().actor) == (Call(1), Actor.BOT)


def test_bots_leave_a_bots_mistake_to_the_person_who_plays_next(habits, time, ann):
    habits(slips=1, spots=1)
    game = begin(ann, bot_count=2, deck=stack("5S", "2D", "", ""))
    do(game, ann, "lift", "own")
    wait_for_turn(game, time)

    time.passes(days=30)

    assert events(game, Called) == []
    assert do(game, ann, "call").position.calls[0].zouaved == 2


def test_bots_and_a_stand_in_play_a_game_out(time, ann):
    game = begin(ann, bot_count=3)
    do(game, ann, "leave")

    for _ in range(400):
        time.passes(seconds=1)

    assert read(game).view.order[-1] == 0
