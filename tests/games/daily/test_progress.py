"""The strip under a run's felt."""

import re

import pytest

from games.daily import runs
from games.daily.scoring import tally_of
from games.play import answers, bots
from games.rules import OWN, Place
from games.rules.referee import findings
from games.table.frames import Frames
from tests.support.tables import read

from .scenes import play_run, sees_a_mistake

pytestmark = pytest.mark.django_db(transaction=True)


def shown(table, kind):
    words = re.search(r'id="tally">(.*?)<', Frames(table).for_user(table.seats[0].user_id))
    count = words and re.search(rf"(\d+) {kind}", words[1])
    return int(count[1]) if count else 0


def test_a_miss_is_counted_with_its_answer_and_never_while_it_can_be_called(time, ann):
    let_stand = []

    def check(table):
        assert shown(table, "miss") == sum(let_stand)
        if answer := answers.answer_for(table, table.seats[0]):
            assert (answer.outcome == "missed") == let_stand[-1]
        if table.look:
            let_stand.append(sees_a_mistake(table))

    run = play_run(ann, calls=lambda table: False, each_step=check)

    assert tally_of(run).misses == run.faults == sum(let_stand) > 0


def test_a_slip_is_counted_only_once_its_turn_is_over(time, ann):
    slips, in_this_turn = [], []

    def wrongly(view):
        if not view.held:
            return bots.right_move(view)
        right = bots.right_move(view).on
        misfit = next((spot for spot in view.spots if spot.kind == "table"), OWN)
        move = Place(0, misfit if right == OWN and len(slips) < 3 else right)
        slips.extend([move] * (move.on != right))
        return move

    def check(table):
        is_own_turn = table.view.held and not table.look
        in_this_turn.append(len(findings(table.view.open)) if is_own_turn else 0)
        assert shown(table, "slip") == len(slips) - in_this_turn[-1]

    run = play_run(ann, places=wrongly, each_step=check)

    assert any(in_this_turn)
    assert tally_of(run).slips == run.faults == len(slips)


def test_a_right_call_is_a_catch_and_a_false_one_a_slip(time, ann):
    run = play_run(ann, calls=lambda table: True)

    seat, tally = run.game.seats.get(user=ann), tally_of(run)
    assert (tally.catches, tally.slips) == (seat.right_calls, seat.false_calls)
    assert tally.misses + tally.slips == run.faults > 0


def test_a_run_says_when_it_is_due_only_near_the_end(time, ann):
    game = runs.begin_or_resume(ann).game

    early = Frames(read(game)).for_user(ann.pk)
    time.passes(hours=23, minutes=1)

    assert "13 cards to go" in early
    assert "Due " not in early
    assert "Due " in Frames(read(game)).for_user(ann.pk)
