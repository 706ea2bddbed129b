"""A match makes one notice for a visit, and one for its end."""

import re

import pytest

from games.models import Notice
from tests.support.tables import begin_match, do, stack, void

from .scenes import headlines, look


@pytest.fixture
def deals(mail, wait, ann, ben):
    """Each has seen all three, and Ben has played the one that he leads. So all wait for Ann."""
    deals = begin_match(ann, ben, deck=stack("3C", "7H 7D", "7S 7C"))
    do(deals[1], ben, "lift", "own")
    for deal in deals:
        look(deal, ann, ben)
    wait(minutes=5)
    assert subjects(mail, ben) == []
    return deals


def subjects(mail, user):
    return [re.sub("[\u2068\u2069]", "", subject) for subject in mail.subjects(user)]


def test_a_slow_visit_makes_one_notice(mail, wait, deals, ann, ben):
    for deal in deals:
        do(deal, ann, "lift", "own")
        wait(hours=2)

    assert subjects(mail, ben) == ["Your turn in your game with Ann"]


def test_a_deal_that_was_left_out_of_a_visit_is_then_told_of(mail, wait, deals, ann, ben):
    for deal in deals[:2]:
        do(deal, ann, "lift", "own")
        wait(seconds=20)
    wait(hours=2)

    do(deals[0], ben, "lift", "own")
    wait(hours=2)

    assert len(subjects(mail, ben)) == 2


def test_three_deadlines_make_one_warning(mail, wait, deals, ann, ben):
    for deal in deals:
        do(deal, ann, "lift", "own")
        wait(hours=2)

    for _ in range(64):
        wait(hours=1)

    assert subjects(mail, ben)[1:] == ["Time is running out in your game with Ann"]


def test_only_the_last_deals_end_is_told_and_with_the_whole_result(
    client_of, mail, wait, deals, ann, ben
):
    do(deals[0], ben, "leave")
    do(deals[2], ben, "leave")
    wait(hours=2)
    assert not Notice.objects.filter(kind="ended").exists()

    do(deals[1], ann, "lift", "own", "leave")
    wait(hours=2)

    assert subjects(mail, ben) == ["Play has ended in your game with Ann"]
    client = client_of(ben)
    assert "wins, and you are ZOUAVED." in client.get("/").text
    client.get(deals[0].get_absolute_url())
    assert headlines(client.get("/")) == []


def test_a_void_is_told_once(mail, wait, deals, ann, ben, mona):
    void(deals[1], ann, mona)
    wait(minutes=5)

    assert subjects(mail, ben) == ["A moderator voided your game with Ann"]


def test_the_beginning_is_told_once(mail, wait, ann, ben):
    begin_match(ann, ben)
    wait(hours=2)

    assert len(subjects(mail, ben)) == 1
    assert ben.notices.filter(kind="began").count() == 1


def test_a_turn_that_was_seen_and_left_holds_no_other_back(mail, wait, deals, ann, ben):
    do(deals[0], ann, "lift", "own")
    look(deals[0], ben)
    wait(hours=2)

    do(deals[2], ann, "lift", "own")
    wait(minutes=5)

    assert subjects(mail, ben) == ["Your turn in your game with Ann"]
