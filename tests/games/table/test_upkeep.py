import pytest

from games.home.sockets import lobby_stamp
from games.lobby import seating
from tests.support.tables import begin, do, open_table


@pytest.mark.parametrize("fills", [True, False], ids=["filled", "called off"])
def test_the_lobby_is_redrawn_for_a_table_that_came_and_went(ann, ben, fills):
    before, game = lobby_stamp(), open_table(ann, listed=True)

    if fills:
        seating.join(game.pk, ben)
    else:
        seating.cancel(game.pk, ann)

    assert lobby_stamp() != before


def test_it_is_not_redrawn_for_a_private_table(ann, ben):
    before = lobby_stamp()

    seating.join(open_table(ann).pk, ben)

    assert lobby_stamp() == before


def test_it_is_redrawn_when_any_game_to_watch_ends(ann, ben):
    oldest, _, newest = (begin(ann, ben, listed=True) for _ in range(3))
    do(newest, ann, "leave")
    before = lobby_stamp()

    do(oldest, ann, "leave")

    assert lobby_stamp() != before
