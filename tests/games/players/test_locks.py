"""The order of locks, on PostgreSQL. Each test takes a lock, has the work wait for it, and then
goes on as another request would. Work that keeps to the order holds nothing that comes later."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.circles import members, rounds
from games.daily import deals, runs
from games.lobby import opening, rematches, seating
from games.models import Block, Circle, Dispute, Game, Heartbeat, Rating
from games.moderation import reports
from games.play import outages
from games.players import blocks, guests, holidays, locks, personal_data, ratings
from games.words import Refused
from tests.support.clocks import do_what_is_due
from tests.support.locking import wait_until_we_hold_someone_up
from tests.support.tables import begin, do, open_table, play_rightly, read, short_deck
from zouave_site.accounts.models import User


def lock(row):
    """Raises at once if somebody else has it."""
    type(row).objects.select_for_update(nowait=True, no_key=True).get(pk=row.pk)


def afresh(user):
    """For another thread, which must not share ours."""
    return User.objects.get(pk=user.pk)


@pytest.fixture
def circle(ann, ben):
    circle = members.create(ann, "Us")
    members.join(circle, ben)
    return circle


@pytest.mark.parametrize("held", [0, 1])
def test_ratings_lock_games_by_id(elsewhere, ann, ben, held):
    for _ in range(2):
        begin(ann, ben, deck=short_deck(), listed=True)
    games = list(Game.objects.order_by("pk"))
    for game in reversed(games):  # so that the first is stored last
        play_rightly(game)
    with transaction.atomic():
        lock(games[held])
        rating = elsewhere(ratings.update)
        wait_until_we_hold_someone_up()
        free = Game.objects.select_for_update(skip_locked=True).order_by("pk")
        assert list(free) == games[held:]
    rating.result()

    assert Rating.objects.get(user=ann).games == 2


def test_deleting_locks_a_table_that_keeps_a_seat_with_the_other_games(elsewhere, ann, ben):
    for _ in range(2):
        open_table(ann, seats=3)
    first, second = Game.objects.order_by("pk")
    first.invitations.create(user=ben)
    seating.join(second.pk, ben)
    with transaction.atomic():
        lock(first)
        deletion = elsewhere(personal_data.delete, ben)
        wait_until_we_hold_someone_up()
        lock(second)
    deletion.result()

    assert not first.invitations.exists()


def test_deleting_locks_cases_before_circles(elsewhere, circle, ben, cy):
    case = reports.file(ben, cy, "The name.")
    with transaction.atomic():
        locks.lock_case(case)
        deletion = elsewhere(personal_data.delete, ben)
        wait_until_we_hold_someone_up()
        lock(Circle.objects.get())
    deletion.result()

    assert Dispute.objects.get().reported_name == ""


def test_deleting_leaves_a_game_that_was_dealt_meanwhile(elsewhere, circle, ann, ben):
    with transaction.atomic():
        lock(circle)
        deletion = elsewhere(personal_data.delete, afresh(ben))
        wait_until_we_hold_someone_up()
        rounds.deal(circle, ann, 1)
    deletion.result()
    do_what_is_due()

    assert ben.seats.get().left


def test_deleting_holds_no_circle_while_it_waits_for_a_game_that_it_gained(
    elsewhere, circle, ann, ben
):
    game = open_table(ann)
    with transaction.atomic():
        lock(game)
        with transaction.atomic():
            lock(circle)
            deletion = elsewhere(personal_data.delete, afresh(ben))
            wait_until_we_hold_someone_up()
            elsewhere(game.invitations.create, user=ben).result()
            transaction.set_rollback(True)  # This frees the circle, and not the game.
        wait_until_we_hold_someone_up()
        lock(circle)
    deletion.result()

    assert not game.invitations.exists()


@pytest.mark.parametrize("how", ["round", "table"])
def test_a_holiday_pauses_a_game_that_began_meanwhile(elsewhere, circle, ann, ben, how):
    waiting = open_table(ann) if how == "table" else None
    with transaction.atomic():
        if waiting:
            seating.join(waiting.pk, ben)
        else:
            rounds.deal(circle, ann, 1)
        table = read(Game.objects.get())
        holiday = elsewhere(holidays.begin, afresh(table.awaited.user), 10)
        wait_until_we_hold_someone_up()
    holiday.result()

    assert Game.objects.get().deadline > timezone.now() + timedelta(days=10)


@pytest.mark.parametrize("how", ["invitation", "rematch"])
def test_a_block_withdraws_an_invitation_that_crossed_with_it(elsewhere, ann, ben, how):
    last = begin(ann, ben)
    do(last, ben, "leave")
    with transaction.atomic():
        game = opening.invite(ann, ben) if how == "invitation" else rematches.rematch(last.pk, ann)
        blocking = elsewhere(blocks.block, afresh(ben), afresh(ann))
        wait_until_we_hold_someone_up()
    blocking.result()

    assert not game.invitations.exists()


@pytest.mark.parametrize("change", ["block", "holiday"])
def test_nothing_is_kept_of_a_change_that_crossed_with_a_deletion(elsewhere, ann, ben, change):
    work = (
        (blocks.block, ann, afresh(ben)) if change == "block" else (holidays.begin, afresh(ben), 1)
    )
    with transaction.atomic():
        personal_data.delete(ben)
        crossing = elsewhere(*work)
        wait_until_we_hold_someone_up()

    with pytest.raises(Refused, match="deleted"):
        crossing.result()
    assert (Block.objects.count(), ben.holidays.count()) == (0, 0)


def test_giving_back_an_outage_holds_no_game_while_it_waits_for_an_earlier_one(elsewhere, ann, ben):
    earlier, later = sorted((begin(ann, ben, snap=5) for _ in range(2)), key=lambda game: game.pk)
    Game.objects.filter(pk=earlier.pk).update(daily=deals.deal_for(ann.today))  # it gets no time
    do(earlier, ann, "lift")
    Heartbeat.objects.create(pk=1, at=timezone.now() - timedelta(minutes=1))
    with transaction.atomic():
        lock(earlier)
        giving_back = elsewhere(outages.beat)
        wait_until_we_hold_someone_up()

        lock(later)
    giving_back.result()

    assert read(later).game.deadline > later.deadline


@pytest.mark.parametrize("end", ["sign_up", "merge", "delete"])
def test_a_guests_games_are_locked_before_any_player(elsewhere, guest, ann, end):
    game = runs.begin_or_resume(guest).game
    more = {"sign_up": [User(username="Gus")], "merge": [afresh(ann)], "delete": []}[end]
    with transaction.atomic():
        lock(game)
        ending = elsewhere(getattr(guests, end), guest.pk, *more)
        wait_until_we_hold_someone_up()
        lock(guest)
        lock(ann)
    ending.result()

    assert not User.objects.filter(is_guest=True).exists()
