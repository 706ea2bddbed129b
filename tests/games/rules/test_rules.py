import pytest

from games import words
from games.rules import Call, Leave, Lift, Place, Restore, Spot, view_of
from games.rules.actions import read_action
from games.rules.cards import read_cards
from games.rules.layout import Packs
from games.rules.referee import Mistake

from .examples import after, dealt

NAMES = ["Ann", "Ben", "Cy"]


def told(position):
    return " ".join(words.tell(event, NAMES) for event in position.events)


def test_turning_the_second_pack_over_brings_its_bottom_card_to_the_top():
    card, packs = Packs(first=(), second=read_cards("7H 2D QC")).lift()

    assert str(card) == "7H"
    assert packs == Packs(first=read_cards("QC 2D"), turned=True)
    assert packs.showing is None


def test_the_ace_follows_the_top_rank_of_a_short_pack():
    position = after(dealt("7S", "AH", ""), "lift", "table:0", Call(1))

    assert position.calls[0].finding is None


@pytest.mark.parametrize(
    ("card", "spot", "mistake", "words"),
    [
        ("6H", "own", Mistake.NEGLECTED_TABLE, "The 6 belonged on the table's 5."),
        ("5H", "own", Mistake.NEGLECTED_TABLE, "The 5 belonged on a new table pile."),
        ("2C", "own", Mistake.NEGLECTED_SIDE, "The 2 belonged on Ann's ace."),
        ("2C", "side:1", Mistake.WRONG_SIDE, "on Ann's ace, the first to the left that it fits."),
        ("3C", "table:0", Mistake.MISFIT, "The 3 did not fit on the table's 5: it belonged on"),
        ("3C", "table:new", Mistake.MISFIT, "The 3 could not start a table pile"),
    ],
)
def test_a_right_call_names_the_mistake_in_plain_words(card, spot, mistake, words):
    position = after(dealt("5S", "AS", "3S", card), "lift", "own", "lift", "own")

    position = after(position, "lift", spot, Call(0))

    assert position.calls[0].finding.mistake == mistake
    assert words in told(position)
    assert told(position).endswith("Cy takes a card from each player.")


def test_a_right_call_winds_back_to_the_first_mistake():
    start = dealt("5S", "6H 2D 3D", "")

    position = after(start, "lift", "table:0", "table:0", "table:0", Call(1))

    assert position.layout.table == (read_cards("5S 6H"),)
    assert position.layout.seats[0].second == read_cards("2D")
    assert position.layout.seats[0].first[-1] == read_cards("3D")[0]
    assert position.turn == 1


def test_a_false_call_leaves_the_same_card_in_hand():
    position = after(dealt("5S", "6H 2D", ""), "lift", "table:0", Call(1))

    assert (position.turn, str(position.layout.held)) == (0, "2D")
    assert "A false call: Ann made no mistake. Ben takes a card" in told(position)


def test_two_false_calls_are_the_limit_until_one_is_overturned():
    position = after(dealt("5S", "6H 7H AH", ""), "lift", "table:0", Call(1), "table:0", Call(1))
    position = after(position, "table:0")

    assert view_of(position).callers == ()
    assert view_of(after(position, Restore(0))).callers == (1,)


def test_an_uncalled_misfit_is_put_right_with_no_forfeit():
    start = dealt("5S", "2H 3H", "")

    position = after(start, "lift", "table:0", "own", "lift")

    assert position.layout.table == (read_cards("5S"),)
    assert position.card_count(0) == start.card_count(0)
    assert told(position).startswith("Nobody called, but a misfit never stands.")


def test_a_game_that_goes_round_for_ever_ends_at_its_2000th_action():
    position = dealt("5S", "", "")
    while position.order is None:
        position = after(position, "lift", "own")

    assert (position.version, position.order) == (2000, (1, 0))


def test_the_latest_leaver_comes_before_the_earlier():
    assert after(dealt("5S", "", "", ""), Leave(1), Leave(0)).order == (2, 0, 1)


@pytest.mark.parametrize(
    ("actions", "why"),
    [
        ([Lift(1)], "another player's turn"),
        (["lift", "lift"], "already in hand"),
        (["own"], "No card is in hand"),
        (["lift", Place(1, Spot("own"))], "another player's turn"),
        (["lift", "table:1"], "does not exist"),
        (["lift", "side:0"], "not another player"),
        (["lift", "side:1"], "with a second pack"),
        (["lift", "table:new", "table:new", "table:new", "table:new"], "four piles"),
        ([Call(1)], "No placement is open"),
        (["lift", "own", Call(0)], "their own placements"),
        (["lift", "own", Leave(2), Call(2)], "has left cannot call"),
        ([Leave(2), Leave(2)], "already left"),
        ([Restore(0)], "no call 0"),
        (["lift", "own", Call(1), Restore(0), Restore(0)], "already overturned"),
        ([Lift(3)], "no seat 3"),
        ([Leave(-1)], "no seat -1"),
        ([Leave(0), Leave(1), Lift(0)], "game is over"),
    ],
)
def test_a_refusal_says_why(actions, why):
    position = after(dealt("5S", "", "", ""), *actions[:-1])

    with pytest.raises(words.Refused, match=why), words.refusing():
        after(position, actions[-1])


@pytest.mark.parametrize(
    "written",
    [
        "lift",
        {"do": "dance", "seat": 0},
        {"do": ["lift"], "seat": 0},
        {"do": "lift"},
        {"do": "lift", "seat": True},
        {"do": "lift", "seat": 0.0},
        {"do": "lift", "seat": "0"},
        {"do": "place", "seat": 0},
        {"do": "place", "seat": 0, "on": "table:-1"},
        {"do": "place", "seat": 0, "on": "side:" + "9" * 5000},
        {"do": "restore", "call": None},
    ],
)
def test_a_malformed_action_is_refused(written):
    with pytest.raises(words.Refused, match="must be"), words.refusing():
        read_action(written)
