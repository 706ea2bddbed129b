"""A circle that runs itself."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connections
from django.utils import timezone

from games.circles import members, rounds
from games.lobby import rematches, seating
from games.models import Circle, Game, Notice
from games.moderation import reports, rulings
from games.players import holidays
from tests.support.tables import begin, do, make_user

WHEN_OVER = Circle.Every.WHEN_OVER


@pytest.fixture
def circle(circle, ann):
    rounds.change_setup(circle, ann, every=WHEN_OVER)
    return circle


@pytest.fixture
def rounds_after(circle, time):
    """No game's clock runs meanwhile, and all that the job knows is what was stored."""

    def rounds_after(**length):
        time.passes_with_the_site_down(**length)
        rounds.deal_due()
        circle.refresh_from_db()
        return circle.rounds

    return rounds_after


@pytest.fixture
def page(circle, client_of, ben):
    return lambda: client_of(ben).get(circle.get_absolute_url()).text


def finish(*games):
    for game in games:
        for seat in list(game.seats.all())[1:]:
            do(game, seat.user, "leave")


def told(kind):
    return Notice.objects.filter(kind=kind, medium="site")


@pytest.mark.parametrize(
    ("sent", "every", "is_due"),
    [({}, 0, False), ({"every": 0}, 0, False), ({"every": 1}, 1, False), ({"every": 7}, 7, True)],
)
def test_a_request_can_say_how_often_to_deal(client_of, ann, sent, every, is_due):
    assert client_of(ann).post("/circles/new/", {"name": "Us", "every": 2}).status_code == 200

    for _ in range(2):
        client_of(ann).post("/circles/new/", {"name": "Us", **sent})

    made = Circle.objects.get()
    assert (made.every, made.next_round_at is not None, made.deal_count) == (every, is_due, 1)


def test_the_page_asks_only_for_a_name_and_makes_one_that_deals_three_by_itself(client_of, ann):
    form = client_of(ann).get("/circles/new/").context["form"]
    assert [field.name for field in form.visible_fields()] == ["name"]

    hidden = {field.name: field.value() for field in form.hidden_fields()}
    client_of(ann).post("/circles/new/", {"name": "Us", **hidden})

    assert Circle.objects.values_list("every", "deal_count").get() == (WHEN_OVER, 3)


def test_one_made_at_a_table_runs_itself(client_of, ann, ben):
    do(game := begin(ann, ben), ben, "leave")
    client_of(ann).post(f"{game.get_absolute_url()}circle/")
    assert Circle.objects.get().runs_itself


def test_the_first_round_waits_until_nobody_has_joined_for_twelve_hours(circle, rounds_after, page):
    assert rounds_after(hours=11) == 0
    members.join(circle, make_user("Dot"))
    assert "It may wait longer if more people join." in page()

    assert [rounds_after(hours=11), rounds_after(hours=1)] == [0, 1]
    assert circle.games.get().seat_count == 4


def test_a_trickle_of_newcomers_holds_it_up_for_three_days_at_most(circle, rounds_after):
    for number in range(7):
        assert rounds_after(hours=10) == 0
        members.join(circle, make_user(f"Cousin{number}"))
    assert rounds_after(hours=2) == 1


def test_someone_left_alone_waits_for_company(circle, rounds_after, ann, ben, cy):
    members.leave(circle, ben)
    members.remove(circle, ann, cy)
    assert (rounds_after(days=9), circle.next_round_at, told("not-dealt").count()) == (0, None, 0)


@pytest.mark.parametrize(("tables", "most"), [(1, 1), (2, 2), (3, 2)])
def test_most_is_more_than_half(circle, rounds_after, page, tables, most):
    for number in range(5 * tables - 7):
        members.join(circle, make_user(f"Cousin{number}"))
    assert rounds_after(hours=12) == 1
    games = list(circle.games.all())
    assert len(games) == tables

    for number in range(most):
        assert rounds_after(days=2) == 1
        assert f"Round 2 is dealt when {most - number} more game" in page()
        finish(games[number])

    assert [rounds_after(seconds=1), rounds_after(days=2)] == [2, 2]


def test_a_round_dealt_by_hand_starts_the_day_again(circle, rounds_after, ann):
    for number in (1, 2):
        rounds.deal(circle, ann, number)
        finish(circle.games.get(ended_at=None))
        assert rounds_after(hours=23, minutes=59) == number
    assert rounds_after(minutes=1) == 3


def test_a_voided_game_is_over(circle, rounds_after, ben, mona):
    rounds_after(hours=12)
    rulings.rule(reports.file(circle.games.get(), ben, "Hm."), mona, "void", "Unfair.")
    assert rounds_after(days=1) == 2


def test_a_rematch_holds_up_no_round(circle, rounds_after, ann, ben, cy):
    members.sit_out(circle, cy)
    rounds_after(hours=12)
    finish(game := circle.games.get())
    seating.join(rematches.rematch(game.pk, ann).pk, ben)
    members.join(circle, cy)

    assert circle.games.filter(ended_at=None).count() == 1
    assert rounds_after(days=1) == 2


def test_with_too_few_free_it_looks_again_and_says_so_once(circle, rounds_after, page, ben, cy):
    for member in (ben, cy):
        holidays.begin(member, 2)
    assert (rounds_after(hours=12), told("not-dealt").count()) == (0, 1)
    assert "within an hour of two members being free" in page()
    told("not-dealt").delete()

    assert (rounds_after(days=1), told("not-dealt").count()) == (0, 0)
    assert (rounds_after(days=1), circle.is_stalled) == (1, False)


def test_when_everyone_has_lapsed_it_sleeps_until_two_come_back(
    circle, time, rounds_after, page, ann, ben
):
    rounds_after(hours=12)
    for _ in range(30):
        time.passes(days=3)
    assert not circle.games.filter(ended_at=None).exists()

    assert (rounds_after(days=1), circle.next_round_at) == (1, None)
    assert "Round 2 needs two members who are dealt in." in page()
    for member in (ann, ben):
        members.join(circle, member)
    assert rounds_after(seconds=1) == 2


def test_the_organiser_hears_once_of_someone_who_is_left_out_daily(circle, rounds_after, cy):
    holidays.begin(cy, 9)
    assert (rounds_after(hours=12), told("left-out").count()) == (1, 1)
    told("left-out").delete()
    finish(circle.games.get())
    assert (rounds_after(days=1), told("left-out").count()) == (2, 0)


def test_going_back_to_dealing_by_hand_stops_it(circle, rounds_after, ann):
    rounds.change_setup(circle, ann, every=0)
    members.join(circle, make_user("Dot"))
    assert rounds_after(days=9) == 0


@pytest.mark.django_db(transaction=True)
def test_games_that_end_at_once_and_servers_that_race_deal_one_round(ann):
    def race(work, things):
        def run(thing):
            try:
                work(thing)
            finally:
                connections.close_all()

        with ThreadPoolExecutor(4) as threads:
            list(threads.map(run, things))

    circle = members.create(ann, "Us", every=WHEN_OVER)
    for number in range(5):
        members.join(circle, make_user(f"Cousin{number}"))
    rounds.deal(circle, ann, 1)
    Circle.objects.update(dealt_at=timezone.now() - timedelta(days=2))

    race(finish, list(Game.objects.all()))
    race(lambda _: rounds.deal_due(), range(4))

    assert (Circle.objects.get().rounds, Game.objects.count()) == (2, 4)
