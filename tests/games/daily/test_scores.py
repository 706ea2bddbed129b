import re
from datetime import date

import pytest

from games.daily import ranking, runs
from games.daily.scoring import faults
from games.models import Run
from games.moderation import sanctions
from games.play import bots
from games.players import personal_data, preferences
from games.rules import OWN, Place
from games.rules.actions import Spot
from tests.support.tables import do, make_user, read

from .scenes import play_run, sees_a_mistake

pytestmark = pytest.mark.django_db(transaction=True)

MARCH_1 = date(2031, 3, 1)


def kinds(run):
    return [fault.kind for fault in faults(read(run.game).moment, 0)]


def once(unusual, usual, when):
    """Acts unusually at the first chance, and as usual ever after."""
    chances = []

    def act(seen):
        if when(seen) and not chances:
            chances.append(seen)
            return unusual(seen)
        return usual(seen)

    return act


def test_each_kind_of_fault_counts_once_and_is_shown_on_the_felt(time, client_of, ann, ben, cy):
    def belongs_elsewhere(view):
        return view.held and bots.right_move(view).on != OWN

    missed = play_run(ann, calls=once(lambda _: False, sees_a_mistake, sees_a_mistake))
    hasty = play_run(
        ben, calls=once(lambda _: True, sees_a_mistake, lambda t: not sees_a_mistake(t))
    )
    careless = play_run(
        cy, places=once(lambda _: Place(0, OWN), bots.right_move, belongs_elsewhere)
    )

    assert [kinds(run) for run in (missed, hasty, careless)] == [
        *(["missed"], ["false call"], ["mistake"])
    ]
    for user, mark in ((ann, "wrong"), (ben, "right"), (cy, "wrong")):
        page = client_of(user).get("/today/").text
        assert len(re.findall(rf'class="pile[^"]* {mark}"', page)) == 1
        assert "1 fault in 0:00" in page


def test_a_fault_is_explained_to_its_player_as_you(time, client_of, ann):
    def belongs_on_own(view):
        return view.held and bots.right_move(view).on == OWN

    misfit = Place(0, Spot("table", 0))
    play_run(ann, places=once(lambda _: misfit, bots.right_move, belongs_on_own))

    assert "it belonged on your own second pack." in client_of(ann).get("/today/").text


def test_thinking_is_the_looks_and_the_cards_but_not_the_time_between(time, ann):
    steps = []

    def dawdle(table):
        is_timed = bool(table.view.held or table.game.look_began_at)
        steps.append(is_timed)
        time.passes(seconds=1 if is_timed else 600)

    assert play_run(ann, each_step=dawdle).seconds == sum(steps)


def test_runs_rank_by_faults_then_place_then_seconds_and_ties_are_shared(time, ann, ben, cy):
    play_run(make_user("Dot"), calls=lambda table: False)
    play_run(cy, each_step=lambda table: time.passes(seconds=0.5))
    play_run(ann)
    play_run(ben)
    do(runs.begin_or_resume(quitter := make_user("Eve")).game, quitter, "leave")

    found = ranking.of_everyone(MARCH_1).usual

    assert (
        [row.rank for row in found] == [ranking.rank_of(row.run) for row in found] == [1, 1, 3, 4]
    )
    assert [row.run.user.username for row in found][2:] == ["Cy", "Dot"]


def test_a_run_with_extra_time_at_any_point_is_listed_apart(time, ann, ben):
    runs.begin_or_resume(ann)
    preferences.change(ann, extra_time="triple")
    preferences.change(ann, extra_time="none")

    hers, his = play_run(ann), play_run(ben)

    found = ranking.of_everyone(MARCH_1)
    assert ([r.run for r in found.usual], [r.run for r in found.with_extra_time]) == ([his], [hers])


def test_a_streak_lasts_until_a_whole_day_is_missed(time, ann):
    streaks = []
    for plays in (True, True, False, False, True):
        if plays:
            play_run(ann)
        streaks.append(ann.runs.streak(ann.today))
        time.passes(days=1)

    assert streaks == [1, 2, 2, 0, 1]


def test_the_ranking_hides_the_suspended_and_forgets_the_deleted(time, client, ann, ben, cy, mona):
    for user in (ann, ben, cy):
        play_run(user)

    sanctions.suspend(ann, mona, "Rude.")
    personal_data.delete(ben)

    assert re.findall("<bdi>(.*?)</bdi>", client.get("/today/").text) == ["Cy"]
    assert Run.objects.count() == 2


def test_a_closed_site_shows_a_visitor_no_ranking(time, settings, client, ann):
    play_run(ann)
    settings.SIGNUP = "invite"

    assert "Ann" not in client.get("/today/").text


def test_it_is_the_first_thing_offered_unless_a_game_is_waiting(called, client_of, ann, ben):
    def first_offer(user):
        page = re.sub(r'(?s)<section id="news".*?</section>', "", client_of(user).get("/").text)
        return re.search(r'(?:href|action)="([^"]+)"', page[page.index('id="games"') :])[1]

    assert first_offer(ann) == f"/today/{ann.today}/"
    assert first_offer(ben) == "/games/next/"
