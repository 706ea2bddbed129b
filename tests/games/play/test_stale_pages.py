"""An action from an older page never costs its player anything."""

import pytest

from games.play.stale import Stale
from tests.support.tables import begin, do, read, stack


@pytest.fixture
def game(ann, ben, cy):
    return begin(ann, ben, cy, deck=stack("5S", "6H 7H 2D", "4C AC", "2S"))


def test_a_second_tap_does_not_place_the_next_card(game, ann):
    do(game, ann, "lift", "table:0")

    with pytest.raises(Stale):
        do(game, ann, "table:0", version=1)


def test_a_stale_lift_is_refused(game, ann, ben, cy):
    do(game, ann, "lift", "own")
    do(game, cy, "call")

    with pytest.raises(Stale):
        do(game, ben, "lift", version=2)


@pytest.mark.parametrize("interruption", ["call", "leave"])
def test_a_placement_survives_what_leaves_its_choice_alone(game, ann, ben, interruption):
    do(game, ann, "lift", "table:0")
    do(game, ben, interruption)

    assert str(do(game, ann, "table:0", version=2).view.tops.table[0].top) == "7H"


def test_a_placement_is_refused_once_the_turn_is_wound_back(game, ann, ben):
    do(game, ann, "lift", "table:new")
    do(game, ben, "call")

    with pytest.raises(Stale):
        do(game, ann, "own", version=2)


def test_a_placement_is_refused_once_a_forfeit_changes_a_top(ann, ben, cy):
    game = begin(ann, ben, cy, deck=stack("5S", "6H", "", ""))
    for _ in range(9):
        for player in (ann, ben, cy):
            do(game, player, "lift", "own")
    # Ann turns her second pack over. Ben and Cy have only theirs to give from.
    page = do(game, ann, "lift", "table:0")
    after = do(game, ben, "call")

    assert after.view.held == page.view.held
    with pytest.raises(Stale):
        do(game, ann, "own", version=page.game.version)


def test_a_call_stays_good_while_its_placements_are_open(game, ann, ben):
    do(game, ann, "lift", "table:new", "table:0", "own")

    assert do(game, ben, "call", version=2).position.calls[0].zouaved == 0


def test_a_call_never_lands_on_a_later_turn(game, ann, ben, cy):
    do(game, ann, "lift", "own")
    do(game, ben, "lift", "own")

    with pytest.raises(Stale, match="too late"):
        do(game, cy, "call", version=2)
    assert read(game).position.calls == ()


def test_a_call_needs_its_page_to_have_shown_a_placement(game, ann, ben):
    do(game, ann, "lift", "own")

    with pytest.raises(Stale):
        do(game, ben, "call", version=1)


def test_the_slower_caller_is_told_even_if_the_turn_has_gone_on(game, ann, ben, cy):
    do(game, ann, "lift", "table:0")
    do(game, ben, "call")
    do(game, ann, "table:0")

    with pytest.raises(Stale, match="Ben called first"):
        do(game, cy, "call", version=2)
    with pytest.raises(Stale, match="Your call has been heard"):
        do(game, ben, "call", version=2)
