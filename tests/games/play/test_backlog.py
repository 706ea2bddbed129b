"""No job that is large holds up a small one. `make bench` times them."""

import threading
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import jobs
from games.daily import runs
from games.models import Game, Heartbeat, Move
from games.play import clock
from games.players import holidays, personal_data
from games.table import presence
from tests.support.site import Site, eventually
from tests.support.tables import GLANCE, PASSWORD, begin, do, make_user, read, stack

MANY = 4 * clock.BATCH


def test_a_bot_and_a_watched_table_come_before_runs_that_expired_earlier(time, ann, ben, cy):
    expired = [runs.begin_or_resume(make_user(f"Pupil {n}")).game for n in range(MANY)]
    with_a_bot = begin(ann, bot_count=1, deck=stack("3C", "7H", "7S"))
    time.traveller.move_to(expired[0].deadline - timedelta(seconds=1))
    Heartbeat.objects.update(at=timezone.now())
    watched = begin(ben, cy, pace="30s")
    presence.note_watching([watched.seats.get(user=ben).pk], watching=True)
    do(with_a_bot, ann, "lift", "own")
    time.traveller.shift(31)
    Heartbeat.objects.update(at=timezone.now())

    assert clock.tick()

    assert [read(game).game.version for game in (with_a_bot, watched)] == [3, 2]
    assert Game.objects.filter(status="over").count() == clock.BATCH - 2
    time.passes(seconds=0)
    assert Game.objects.filter(status="over").count() == MANY


def test_a_deletion_and_a_holiday_cost_the_same_however_many_games_are_running(time, ann, ben, cy):
    def queries(user, games):
        for _ in range(games):
            begin(user, cy, deal_count=3)
        with CaptureQueriesContext(connection) as made:
            holidays.begin(user, 2)
            personal_data.delete(user)
        return len(made)

    queries(make_user("First"), 1)  # which fills the caches

    assert queries(ann, 1) == queries(ben, 6)
    assert not Move.objects.exists()


def leave_all_but_one_batch(patch):
    """A tweak: once it has had work, the clock hangs."""

    def tick():
        return clock.tick() and threading.Event().wait()

    patch(jobs, "JOBS", [(tick, 0.1)])


def test_a_deletion_that_a_kill_cuts_short_still_completes(transactional_db, ann):
    for _ in range(MANY):
        begin(ann, bot_count=2, deal_count=3, **GLANCE)
    running = Game.objects.filter(ended_at=None)

    with Site(tweaks=[leave_all_but_one_batch]) as site:
        assert site.visitor(ann).post("/accounts/delete/", password=PASSWORD).status_code == 302
        eventually(lambda: running.count() < 3 * MANY)
        site.kill()
    assert running.exists()
    with Site():
        eventually(lambda: not running.exists())

    assert not ann.seats.filter(left=False)
