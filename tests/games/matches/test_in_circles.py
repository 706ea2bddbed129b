import pytest

from games.circles import members, overview, rounds, schedule
from games.lobby import rematches
from games.models import Circle
from games.words import Refused
from tests.support.tables import begin_match, do, honours_in, play_rightly, read


@pytest.fixture
def circle(time, ann, ben):
    circle = members.create(ann, "The Family", every=Circle.Every.WHEN_OVER, deal_count=3)
    members.join(circle, ben)
    return circle


def deal_round(circle):
    rounds.deal(circle, circle.organiser, circle.rounds + 1)
    first = circle.games.filter(deal_number=1).latest("created_at")
    return list(first.all_deals().order_by("deal_number"))


def seen_by(user, circle):
    return overview.Overview(user.memberships.get(circle=circle))


def test_a_round_is_a_match_that_counts_once_in_the_standings(time, circle, ann, ben):
    first, second, third = deal_round(circle)
    for deal, loser in ((first, ann), (second, ann)):
        time.passes(minutes=1)
        do(deal, loser, "leave")
    page = seen_by(ann, circle)
    assert (page.running, page.finished, honours_in(circle)) == ([third], [], {})
    assert schedule.next_round(circle).games_to_wait_for() == 1

    time.passes(minutes=1)
    do(third, ben, "leave")

    page = seen_by(ann, circle)
    assert (page.running, page.finished, list(honours_in(circle))) == ([], [third], [ann.pk])
    standings = [(row.user, row.points, row.wins) for row in page.races[0].standings]
    assert standings == [(ben, 12, 1), (ann, 0, 0)]
    assert Circle.objects.get().next_round_at


def test_the_limit_of_three_games_counts_a_match_as_one(time, circle):
    for _ in range(3):
        time.passes(minutes=1)
        deal_round(circle)

    with pytest.raises(Refused, match="hold cards in 3"):
        deal_round(circle)


def test_a_rematch_is_no_part_of_the_round(circle, ann, ben):
    deals = deal_round(circle)
    for deal in deals:
        play_rightly(deal)

    for user in (ann, ben):
        rematches.rematch(deals[1].pk, user)

    assert circle.games.count() == 6
    assert schedule.next_round(circle).games_to_wait_for() == 0


@pytest.mark.parametrize("came", [True, False])
def test_only_a_member_who_missed_all_three_deals_sits_out(time, circle, ann, ben, came):
    deals = deal_round(circle)
    if came:
        play_rightly(deals[0])
    while running := [deal for deal in deals if read(deal).is_playing]:
        for deal in running:
            play_rightly(deal, until=lambda table: table.awaited.user == ben)
        time.passes(days=3, seconds=1)

    assert ben.memberships.get().dealt_in == came


def test_a_circle_chooses_and_a_request_that_does_not_say_changes_nothing(client_of, circle, ann):
    address = f"{circle.get_absolute_url()}setup/"
    form = {"name": "The Family", "every": 7, "pace": "3d", "deck_size": 28, "snap": 5}

    client_of(ann).post(address, form)
    assert Circle.objects.values_list("every", "deal_count").get() == (7, 3)
    client_of(ann).post(address, form | {"deal_count": 1})
    assert Circle.objects.get().deal_count == 1


def test_a_circle_made_at_any_deal_is_the_same_one_and_plays_three(client_of, ann, ben):
    deals = begin_match(ann, ben)
    for deal in deals:
        play_rightly(deal)

    client_of(ann).post(f"/games/{deals[2].pk}/circle/")
    client_of(ben).post(f"/games/{deals[1].pk}/circle/")

    assert Circle.objects.get().deal_count == 3
