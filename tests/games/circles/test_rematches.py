"""A rematch of a circle's game is for fun, and moves only the fez."""

import pytest

from games.circles import members, points, readiness, rounds
from games.lobby import rematches, seating
from tests.support.tables import do, honours_in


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


def test_a_rematch_moves_the_fez_and_gives_no_points(circle, last, ann, ben):
    rematch = rematches.rematch(last.pk, ben)
    seating.join(rematch.pk, ann)
    do(rematch, ann, "leave")

    assert [(row.user, row.points) for row in points.standings(last.season)] == [
        (ann, 12),
        (ben, 0),
    ]
    assert honours_in(circle) == {ann.pk: ("fez",)}


def test_a_former_members_rematch_is_not_shown_to_the_circle(circle, last, ann, ben):
    members.leave(circle, ben)
    seating.join(rematches.rematch(last.pk, ann).pk, ben)

    assert circle.games.get() == last


def test_a_rematch_keeps_nobody_out_of_a_round(circle, last, ann, ben):
    seating.join(rematches.rematch(last.pk, ann).pk, ben)

    for number in (2, 3, 4):
        rounds.deal(circle, ann, number)

    assert circle.games.filter(ended_at=None).count() == readiness.MAX_IN_PLAY + 1
