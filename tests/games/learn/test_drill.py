import random
import re
from collections import Counter
from dataclasses import astuple, replace
from unittest import mock

import pytest
from django.core import signing
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from games import rules
from games.learn.drill import Round
from games.learn.exercise import LEARNER, Look, Stage
from games.learn.puzzles import make_turn
from games.learn.reasons import reason
from games.players import preferences
from games.rules import OWN, Spot
from games.rules.cards import CARDS, full_deck
from games.rules.referee import Mistake, Placement, TablePile, Tops, findings
from games.words import Refused

from .pages import carried, press, prompt_of

ADDRESS = "/learn/drill/"


def mistake_in(turn):
    return next((finding.mistake for finding in findings(turn.open)), None)


def round_that_is(*, faulty, **state):
    rounds = (Round(str(seed), Stage.LOOKING, **state) for seed in range(100))
    return next(round_ for round_ in rounds if bool(round_.look.finding) == faulty)


@given(seed=st.integers(), seats=st.integers(3, 4), cards=st.integers(2, 3))
def test_a_turn_is_a_whole_one_with_at_most_one_mistake_for_the_learner_to_judge(
    seed, seats, cards
):
    start, *_, turn = make_turn(random.Random(seed), seats=seats, cards=cards)

    assert (start.layout.held, start.open) == (None, ())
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
    turns = (make_turn(random.Random(seed), seats=seats, cards=cards)[-1] for seed in range(300))

    counts = Counter(map(mistake_in, turns))

    assert 125 <= counts[None] <= 175
    assert all(20 <= counts[mistake] <= 55 for mistake in Mistake)


@pytest.mark.parametrize("seed", range(20))
def test_an_unanswered_page_is_the_same_whatever_the_referee_would_find(seed):
    round_ = Round(str(seed))
    sent, htmx = {"state": round_.signed(), "do": "watch"}, {"HX-Request": "true"}
    honest = Client().post(ADDRESS, sent, headers=htmx).text
    opposite = None if round_.look.finding else round_that_is(faulty=True).look.finding

    with mock.patch.object(Look, "finding", opposite):
        deceived = Client().post(ADDRESS, sent, headers=htmx).text

    def undated(html):
        return re.sub(r'(name="state" value="[^:]*)[^"]*', r"\1", html)

    assert undated(honest) == undated(deceived)
    assert not re.search('belonged|did not fit|could not|data-answer|id="marked"', honest)


def test_the_seed_in_the_page_is_no_use_without_the_sites_key(settings):
    ours = Round("seed").look.end
    settings.SECRET_KEY = "another"

    assert Round("seed").look.end != ours


def post(client, round_, do, address=ADDRESS):
    """Press a button, in a browser whose run has come to this round."""
    kept = client.cookies.get("learning")
    client.cookies["learning"] = (
        round_.knowing_of(*Round.read(kept.value).bests) if kept else round_
    ).signed()
    return client.post(
        address, {"state": round_.signed(), "do": do}, headers={"HX-Request": "true"}
    )


def scenes(page):
    return [
        float(seconds) for seconds in re.findall(r'<template data-seconds="([\d.]+)"', page.text)
    ]


def finish(client, score):
    """End a run with this score."""
    return post(client, round_that_is(faulty=False, right=score, wrong=2), "call")


@pytest.mark.parametrize(
    ("faulty", "button", "said", "score"),
    [
        (True, "call", "Well called!", (3, 1)),
        (False, "stand", "Well judged!", (3, 1)),
        (True, "stand", "got one past you", (2, 2)),
        (False, "call", "A false call.", (2, 2)),
    ],
)
def test_an_answer_is_right_or_wrong_and_the_next_look_follows(client, faulty, button, said, score):
    page = post(client, round_that_is(faulty=faulty, right=2, wrong=1), button)
    following = Round.read(carried(press(client, page, htmx=True, do="go-on"))["state"])

    assert said in prompt_of(page)
    assert ("belonged on" in page.text) == faulty
    assert (following.right, following.wrong, following.stage) == (*score, Stage.LOOKING)


def test_the_third_wrong_answer_ends_a_run_and_the_next_begins_with_its_best(client):
    ending = finish(client, 7)
    again = Round.read(carried(press(client, ending, htmx=True, do="go-on"))["state"])

    assert prompt_of(ending) == "You judged 7 rightly: your best yet!"
    assert re.search(r'id="final-score"[^>]*>\s*Score <strong>7<', ending.text)
    assert "data-answer" not in ending.text
    assert (again.right, again.wrong, again.best, again.stage) == (0, 0, 7, Stage.DUE)
    same_again = post(client, round_that_is(faulty=False, right=7, wrong=2, best_timed=7), "call")
    assert prompt_of(same_again) == "You judged 7 rightly."


def test_a_look_begins_at_a_real_ones_pace_and_quickens_to_a_limit(client):
    looks = [scenes(post(client, Round("seed", right=n), "watch")) for n in (0, 1, 2, 40, 80)]

    a_card = [look[1] for look in looks]
    assert looks[0] == [1.5, 1.5, 1.5, 2.5]  # the table, the lift, and two cards
    assert a_card[0] > a_card[1] > a_card[2] > a_card[3] == a_card[4] > 0.5


@pytest.mark.parametrize(
    ("extra_time", "seconds"), [("triple", [4.5, 4.5, 4.5, 7.5]), ("untimed", [])]
)
def test_a_players_extra_time_applies(client_of, ann, extra_time, seconds):
    preferences.change(ann, extra_time=extra_time)

    assert scenes(post(client_of(ann), Round("seed"), "watch")) == seconds


@pytest.mark.parametrize(("htmx", "button"), [(False, "watch"), (True, "list")])
def test_without_timing_or_javascript_it_stays_a_list(client, htmx, button):
    page = press(client, client.get(ADDRESS), htmx=htmx, do=button)
    following = press(client, press(client, page, htmx=htmx, do="stand"), htmx=htmx, do="go-on")

    for look in (page, following):
        assert 'class="look listing"' in look.text
        assert (scenes(look), "You have" in look.text) == ([], False)


def test_a_reload_gives_no_second_look_and_keeps_the_score(client):
    post(client, Round("seed", right=4, wrong=1), "watch")

    kept = Round.read(carried(client.get(ADDRESS))["state"])

    assert (kept.right, kept.wrong, kept.stage) == (4, 1, Stage.DUE)
    assert kept.seed != "seed"


@pytest.mark.parametrize("mistake", list(Mistake))
def test_a_drill_of_one_kind_has_only_that_kind_and_still_some_clean_turns(client, db, mistake):
    page = client.get(ADDRESS, {"mistake": mistake})

    round_ = Round.read(carried(page)["state"])
    turns = [replace(round_, seed=str(seed)).look.end for seed in range(20)]
    assert set(map(mistake_in, turns)) == {None, mistake}
    assert f'action="{ADDRESS}?mistake={mistake}"' in page.text
    assert client.get(ADDRESS, {"mistake": "sloth"}).status_code == 404


def test_a_score_from_lists_is_no_best_for_looks(client_of, ann):
    client = client_of(ann)
    finish(client, 3)

    post(client, round_that_is(faulty=True, right=8, is_timed=False), "call")

    ann.refresh_from_db()
    assert (ann.drill_best, ann.drill_best_untimed) == (3, 9)


def test_an_answer_in_an_older_tab_keeps_the_best(client):
    older = client.get(ADDRESS)
    finish(client, 5)

    assert "Best <strong>5</strong>" in press(client, older, htmx=True, do="watch").text


def score_on(page):
    round_ = Round.read(carried(page)["state"])
    return round_.right_now, round_.wrong_now


@pytest.mark.parametrize("htmx", [True, False])
def test_an_older_tab_joins_the_run_and_does_not_end_it(client, htmx):
    older = client.get(ADDRESS)
    post(client, round_that_is(faulty=True, right=4, wrong=1), "call")

    page = press(client, older, htmx=htmx, do="watch")

    assert "The table had moved on" in page.get("HX-Trigger", page.text)
    assert score_on(page) == score_on(client.get(ADDRESS)) == (5, 1)


def test_an_older_tab_gives_no_second_look(client):
    older = client.get(ADDRESS)
    press(client, older, htmx=True, do="watch")

    assert scenes(press(client, older, htmx=True, do="watch")) == []


def test_a_drill_of_one_kind_leaves_the_run_and_shares_its_best(client, db):
    post(client, round_that_is(faulty=True, right=4, wrong=1), "call")

    one_kind = client.get(ADDRESS, {"mistake": Mistake.MISFIT})
    press(client, one_kind, htmx=True, do="watch")

    assert (score_on(one_kind), "Best <strong>5</strong>" in one_kind.text) == ((0, 0), True)
    assert score_on(client.get(ADDRESS)) == (5, 1)


def test_an_account_keeps_its_best_on_any_device_and_from_the_next_player(
    client, client_of, ann, ben
):
    finish(client, 6)
    client.force_login(ann)
    client.get(ADDRESS)
    finish(client, 4)

    assert "Best <strong>6</strong>" in client_of(ann).get(ADDRESS).text
    client.force_login(ben)
    assert "Best <strong>" not in client.get(ADDRESS).text


def test_turns_grow_harder_with_the_score():
    turns = [Round("seed", right=right).look.end for right in (0, 3, 6)]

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
        Round("seed", Stage.STOOD).answered(calls=True)
    with pytest.raises(Refused, match="Watch the turn first"):
        Round("seed").answered(calls=True)


def test_a_card_cannot_be_placed_in_the_drill(client):
    page = press(client, client.get(ADDRESS), on="own")

    assert page.status_code == 400
    assert "Call this turn, or let it stand." in page.text


def test_a_score_cannot_be_forged(client):
    honest, boast = Round("seed"), replace(Round("seed"), right=99)
    forged = boast.signed().split(":")[0] + ":" + honest.signed().split(":", 1)[1]
    signed_for_another_use = signing.dumps(astuple(boast), salt="another")

    for state in (forged, signed_for_another_use, "", honest.signed()[:-1], "é\0:" + forged):
        page = client.post(ADDRESS, {"state": state, "do": "call"})
        assert page.status_code == 400
        assert "could not be read" in page.text
        assert Round.read(carried(page)["state"]).right == 0


def test_a_cookie_from_an_earlier_release_keeps_its_run_and_its_bests(client):
    stored = ["seed", "due", 4, 1, 9, 12, "", True, None]
    client.cookies["learning"] = signing.dumps(stored, salt="learn.round", compress=True)

    round_ = Round.read(carried(client.get(ADDRESS))["state"])

    assert round_ == Round("seed", right=4, wrong=1, best_timed=9, best_untimed=12)
