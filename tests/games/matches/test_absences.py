"""What time, a holiday, a block, a suspension and a deletion do to a match."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.lobby import rematches
from games.models import Match, Notice
from games.moderation import sanctions
from games.notices.base import sift
from games.players import blocks, holidays, personal_data
from games.words import Refused
from tests.support.clocks import do_what_is_due
from tests.support.tables import GLANCE, begin_match, do, play_rightly, read


def seats_of(user, deals):
    return [read(deal).seat_of(user.pk) for deal in deals]


def let_lapse(time, deals, absent):
    """Everyone else plays at once, and the absent player's time runs out."""
    for deal in deals:
        play_rightly(deal, until=lambda table: table.awaited.user == absent)
    time.passes(days=3, seconds=1)


@pytest.fixture
def away(time, ann, ben):
    """A stand-in has Ben's seat in two deals, and he is on his last chance in the third."""
    deals = begin_match(ann, ben, deck_size=52, **GLANCE)
    let_lapse(time, deals[:2], ben)
    for _ in range(2):
        let_lapse(time, deals, ben)
    assert [(seat.stand_in, seat.lapses) for seat in seats_of(ben, deals)] == [
        (True, 3),
        (True, 3),
        (False, 2),
    ]
    return deals


def test_each_deal_has_its_own_clock(time, ann, ben):
    first, _, third = begin_match(ann, ben)
    time.passes(days=1)
    do(first, ann, "lift", "own")
    do(first, ben, "lift", "own")

    time.passes(days=2, seconds=1)

    assert [seat.lapses for seat in seats_of(ann, (first, third))] == [0, 1]


@pytest.mark.parametrize("opened", [0, 2])
def test_coming_back_to_one_deal_is_coming_back_to_all(client_of, away, ben, opened):
    page = client_of(ben).get(away[opened].get_absolute_url())

    assert [(seat.stand_in, seat.lapses) for seat in seats_of(ben, away)] == [(False, 0)] * 3
    assert "Take your seat back" not in page.text


def test_a_tap_on_a_page_that_stayed_open_is_coming_back_too(client_of, away, ben):
    third = play_rightly(away[2], until=lambda t: t.awaited.user == ben and not t.has_look_due)

    client_of(ben).post(
        f"/games/{third.game.pk}/act/", {"do": "lift", "version": third.game.version}
    )

    assert not any(seat.stand_in for seat in seats_of(ben, away))


def test_stand_ins_are_told_of_once(away, ben):
    assert ben.notices.filter(kind="stand-in", medium="push").count() == 1


def test_a_holiday_pauses_every_deal_that_waits(time, ann, ben):
    deals = begin_match(ann, ben)

    holidays.begin(ann, 5)

    left = [read(deal).game.deadline - timezone.now() for deal in deals]
    assert left == [timedelta(days=8), timedelta(days=3), timedelta(days=8)]


def test_a_block_leaves_the_match_to_be_played_out_and_allows_no_rematch(client_of, ann, ben):
    deals = begin_match(ann, ben)
    client_of(ben).post(f"/games/{deals[1].pk}/talk/", {"text": "Rude words"})

    blocks.block(ann, ben)

    assert "Rude words" not in client_of(ann).get(deals[2].get_absolute_url()).text
    for deal in deals:
        play_rightly(deal)
    with pytest.raises(Refused, match="Nobody from this game"):
        rematches.rematch(deals[2].pk, ben)


@pytest.mark.parametrize("how", ["suspension", "deletion"])
def test_a_player_who_goes_leaves_every_deal_and_the_end_is_told_once(
    client_of, ann, ben, mona, how
):
    deals = begin_match(ann, ben)

    sanctions.suspend(ben, mona, "Rude.") if how == "suspension" else personal_data.delete(ben)
    do_what_is_due()

    assert [seat.place for seat in seats_of(ann, deals)] == [1, 1, 1]
    assert Match.objects.get().ended_with
    assert ann.notices.filter(kind="ended", medium=Notice.ON_SITE).count() == 1
    assert "You win, and" in client_of(ann).get(deals[0].get_absolute_url()).text


def test_the_notice_of_a_stand_in_holds_while_any_deal_has_one(away, ann, ben):
    waiting = ben.notices.filter(kind="stand-in", medium="push")

    do(waiting.get().game, ann, "leave")

    current, _ = sift(ben, waiting)
    assert len(current) == 1
