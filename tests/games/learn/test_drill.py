import random
import re
from collections import Counter
from dataclasses import replace
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import rules
from games.learn import drill, practice
from games.learn.drill import Round
from games.learn.puzzles import make_turn
from games.learn.reasons import reason
from games.learn.seats import LEARNER
from games.rules import OWN, Call, Lift, Spot
from games.rules.cards import CARDS, full_deck
from games.rules.referee import Mistake, Placement, TablePile, Tops, findings
from games.words import Refused

from .pages import carried, press, prompt_of

ADDRESS = "/learn/drill/"


def mistake_in(turn):
    return next((finding.mistake for finding in findings(turn.open)), None)


def round_that_is(*, wrong, streak=0):
    rounds = (Round(str(seed), streak, streak) for seed in range(100))
    return next(round_ for round_ in rounds if bool(round_.finding) == wrong)


@given(seed=st.integers(), seats=st.integers(3, 4), cards=st.integers(2, 3))
def test_a_turn_is_a_whole_one_with_at_most_one_mistake_for_the_learner_to_judge(
    seed, seats, cards
):
    turn = make_turn(random.Random(seed), seats=seats, cards=cards)

    view, layout = rules.view_of(turn), turn.layout
    assert (view.turn, view.held, len(view.seats)) == (LEARNER, None, seats)
    assert LEARNER in view.callers
    assert len(turn.open) == cards
    assert turn.open[-1].on == OWN
    assert len(findings(turn.open)) <= 1
    piles = [*layout.table, *(packs.first + packs.second for packs in layout.seats)]
    assert Counter(card for pile in piles for card in pile) == Counter(full_deck(52))


@pytest.mark.parametrize(("seats", "cards"), [(3, 2), (3, 3), (4, 3)])
def test_half_the_turns_are_right_and_the_rest_spread_over_every_kind_of_mistake(seats, cards):
    turns = (make_turn(random.Random(seed), seats=seats, cards=cards) for seed in range(300))

    counts = Counter(map(mistake_in, turns))

    assert 125 <= counts[None] <= 175
    assert all(20 <= counts[mistake] <= 55 for mistake in Mistake)


@pytest.mark.parametrize("seed", range(20))
def test_an_unanswered_page_is_the_same_whatever_the_referee_would_find(client, seed):
    round_ = Round(str(seed))
    sent, htmx = {"state": round_.signed()}, {"HX-Request": "true"}
    honest = client.post(ADDRESS, sent, headers=htmx).text
    opposite = None if round_.finding else round_that_is(wrong=True).finding

    with mock.patch.object(Round, "finding", opposite):
        deceived = client.post(ADDRESS, sent, headers=htmx).text

    def undated(html):
        return re.sub(r'(name="state" value="[^:]*)[^"]*', r"\1", html)

    assert undated(honest) == undated(deceived)
    assert not re.search('belonged|did not fit|could not|data-answer|id="marked"', honest)


def test_the_seed_in_the_page_is_no_use_without_the_sites_key(settings):
    ours = Round("seed").turn
    settings.SECRET_KEY = "another"

    assert Round("seed").turn != ours


@pytest.mark.parametrize(
    ("wrong", "button", "said", "streak"),
    [
        (True, "call", "Well called!", 3),
        (False, "lift", "Well judged!", 3),
        (True, "lift", "got one past you", 0),
        (False, "call", "A false call.", 0),
    ],
)
def test_a_right_answer_lengthens_the_streak_and_a_wrong_one_ends_it(
    client, wrong, button, said, streak
):
    state = round_that_is(wrong=wrong, streak=2).signed()

    page = client.post(ADDRESS, {"state": state, "do": button}, follow=True)
    following = drill.resume(carried(press(client, page, do="go-on"))["state"])

    assert said in prompt_of(page)
    assert ("belonged on" in page.text) == wrong
    assert (following.streak, following.best) == (streak, max(streak, 2))
    assert not following.is_answered


@pytest.mark.parametrize("htmx", [True, False])
def test_an_answer_in_an_older_tab_keeps_the_best_streak(client, htmx):
    older = client.get(ADDRESS)
    client.post(ADDRESS, {"state": round_that_is(wrong=True, streak=4).signed(), "do": "call"})

    answered = press(client, older, htmx=htmx, do="lift")

    assert "Best <strong>5</strong>" in answered.text
    assert "Best <strong>5</strong>" in client.get(ADDRESS).text


def test_turns_grow_harder_with_the_streak():
    turns = [Round("seed", streak).turn for streak in (0, 3, 6)]

    assert [(len(turn.open), len(turn.seats)) for turn in turns] == [(2, 3), (3, 3), (3, 4)]


@pytest.mark.parametrize(
    ("card", "on", "said"),
    [
        ("5H", Spot("new"), "It has the table card's rank."),
        ("AH", Spot("table", 0), "One above, round the ring."),
        ("8H", Spot("table", 1), "One above, and the table comes first."),
        ("10H", Spot("side", 0), "One above, and the first to the left."),
        ("QH", Spot("side", 1), "One above."),
        ("3H", OWN, "It fitted nowhere else."),
        ("10H", OWN, "The 10 belonged on your 9."),
    ],
)
def test_each_placement_is_given_its_reason(card, on, said):
    table = (TablePile(CARDS["KS"], 9, full=False), TablePile(CARDS["7S"], 3, full=False))
    tops = Tops(13, CARDS["5S"], table, (CARDS["9D"], CARDS["JD"], None))

    assert reason(Placement(0, 2, CARDS[card], on, tops)) == said


def test_a_turn_is_neither_skipped_nor_answered_twice():
    with pytest.raises(Refused, match="Judge this turn first"):
        Round("seed").following("next")
    with pytest.raises(Refused, match="already judged"):
        Round("seed").answered(Lift(LEARNER)).answered(Call(LEARNER))


def test_a_card_cannot_be_placed_in_the_drill(client):
    page = press(client, client.get(ADDRESS), on="own")

    assert page.status_code == 400
    assert "Call this turn, or let it stand." in page.text


def test_a_streak_cannot_be_forged(client):
    honest, boast = Round("seed"), replace(Round("seed"), streak=99)
    forged = boast.signed().split(":")[0] + ":" + honest.signed().split(":", 1)[1]

    for state in (forged, practice.deal("seed").signed()):
        page = client.post(ADDRESS, {"state": state, "do": "call"})
        assert "could not be read" in page.text
        assert drill.resume(carried(page)["state"]).streak == 0
