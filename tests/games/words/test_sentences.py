import re
from dataclasses import replace

import pytest
from hypothesis import given

from games import words
from games.rules import Call
from games.rules.cards import CARDS
from games.rules.events import HandedBack
from games.rules.referee import Placement, judge, spots
from tests.games.rules.examples import after, dealt, wild_games

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo"]


@pytest.mark.parametrize(
    ("code", "name", "rank"),
    [
        ("AS", "ace of spades", "an ace"),
        ("8H", "eight of hearts", "an eight"),
        ("10D", "ten of diamonds", "a ten"),
        ("QC", "queen of clubs", "a queen"),
    ],
)
def test_a_card_has_a_form_for_each_use(code, name, rank):
    card = CARDS[code]

    assert words.card_name(card) == name
    assert words.the_card(card) == f"the {name}"
    assert words.a_rank(card) == rank


@pytest.mark.parametrize(
    ("viewer", "called_out", "cost"),
    [
        (None, "Ben calls Ann out.", "Ann takes a card from each player."),
        (0, "Ben calls you out.", "You take a card from each player."),
        (1, "You call Ann out.", "Ann takes a card from each player."),
    ],
)
def test_a_call_is_told_to_each_viewer_as_theirs(viewer, called_out, cost):
    (call,) = after(dealt("5S", "6H", "", ""), "lift", "own", Call(1)).calls

    assert words.called_out(call, NAMES, viewer) == called_out
    assert words.cost_of(call, NAMES, viewer) == cost


@pytest.mark.parametrize(
    ("card", "viewer", "caught"),
    [
        ("6H", 0, "You are caught!"),
        ("6H", 1, "Ann is caught!"),
        ("9H", 1, "You are caught by your own call!"),
        ("9H", 0, "Ben is caught by their own call!"),
    ],
)
def test_a_call_catches_whoever_erred_or_else_its_caller(card, viewer, caught):
    (call,) = after(dealt("5S", card, "", ""), "lift", "own", Call(1)).calls

    assert words.zouaved(call, NAMES, viewer) == caught


@pytest.mark.parametrize(
    ("givers", "cost"),
    [
        ((), "Nobody has a card to give Ann."),
        ((2,), "Ann takes a card from you."),
        ((1, 2, 3), "Ann takes a card from Ben, you and Di."),
        ((1, 2, 3, 4), "Ann takes a card from each of 4 players."),
    ],
)
def test_a_few_givers_are_named_and_more_are_counted(givers, cost):
    (call,) = after(dealt("5S", "6H", *[""] * 5), "lift", "own", Call(1)).calls

    assert words.cost_of(replace(call, givers=givers), NAMES, 2) == cost


def test_the_clock_and_a_stand_in_are_not_told_as_the_player():
    (placed,) = after(dealt("5S", "6H", ""), "lift", "own").open

    assert words.tell_of_clock(placed, NAMES, 0) == (
        "Time is up for you, so the clock lays the six of hearts on your own second pack."
    )
    assert words.tell_of_stand_in(placed, NAMES, 1) == (
        "Playing for Ann, a stand-in places the six of hearts on their own second pack."
    )


def test_a_name_is_never_taken_for_a_blank_or_for_the_viewer():
    told = words.tell(HandedBack(0, (1,)), ["you", "%(name)s"])

    assert told == "you hands a card back to %(name)s."


@given(wild_games())
def test_whatever_can_happen_has_a_sentence_that_never_names_its_viewer(positions):
    names = [f"<{seat}>" for seat in positions[0].seats]
    events = [event for position in positions for event in position.events]
    findings = [
        finding
        for event in events
        if isinstance(event, Placement)
        for spot in spots(event.tops, event.seat)
        if (finding := judge(replace(event, on=spot)))
    ]

    for viewer in (0, 1):
        told = [words.tell(event, names, viewer) for event in events]
        told += [words.explain(finding, names, viewer) for finding in findings]
        for sentence in told:
            assert re.fullmatch(r"[A-Z<][^%]+\.", sentence)
            assert names[viewer] not in sentence
