"""A rematch of a circle's game counts in the circle, or says that it does not."""

from contextlib import suppress

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from games.circles import members, readiness, rounds, standings
from games.lobby import rematches, seating
from games.words import Refused
from tests.support.tables import do, read


@pytest.fixture
def circle(time, ann, ben):
    circle = members.create(ann, "Us")
    members.join(circle, ben)
    rounds.deal(circle, ann, 1)
    return circle


@pytest.fixture
def last(time, circle, ben):
    do(game := circle.games.get(), ben, "leave")
    time.passes(minutes=1)
    return game


@pytest.fixture
def page(client_of, ann):
    return lambda game: client_of(ann).get(game.get_absolute_url())


def test_a_rematch_of_members_counts_for_the_standings_and_the_fez(page, circle, last, ann, ben):
    assertNotContains(page(last), 'id="counts"')
    rematch = rematches.rematch(last.pk, ben)
    assertContains(page(rematch), "It counts in the circle")
    seating.join(rematch.pk, ann)

    do(rematch, ann, "leave")

    month = standings.of_month(circle, timezone.localdate().replace(day=1), [ann, ben])
    assert [(standing.games, standing.wins) for standing in month] == [(2, 1), (2, 1)]
    assert circle.fez_wearers() == {ann.pk}
    assertNotContains(page(rematch), "does not count")


def test_a_rematch_with_a_former_member_says_that_it_does_not_count(page, circle, last, ann, ben):
    members.leave(circle, ben)
    assertContains(page(last), "A rematch counts in the circle only if")

    rematch = rematches.rematch(last.pk, ann)
    assertContains(page(rematch), "It will not count in the circle")
    seating.join(rematch.pk, ben)

    assertContains(page(rematch), "This rematch does not count in the circle")
    assert circle.games.get() == last


def test_a_rematch_that_is_filled_with_bots_does_not_count(circle, last, ann):
    rematch = rematches.rematch(last.pk, ann)

    seating.start(rematch.pk, ann, fill=True)

    assert read(rematch).game.circle is None


@pytest.mark.parametrize("accepted", [False, True])
def test_a_rematch_is_one_of_a_members_games_once_it_has_begun(circle, last, ann, ben, accepted):
    rematch = rematches.rematch(last.pk, ann)
    if accepted:
        seating.join(rematch.pk, ben)

    for _ in range(readiness.MAX_IN_PLAY + 1):
        circle.refresh_from_db()
        with suppress(Refused):
            rounds.deal(circle, ann, circle.rounds + 1)

    running = circle.games.filter(ended_at=None)
    assert (running.count(), rematch in running) == (readiness.MAX_IN_PLAY, accepted)
