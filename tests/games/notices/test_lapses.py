"""A player is told what a lapse will cost, and then that it has."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from tests.support.receivers import text_of
from tests.support.tables import do, read

from .scenes import seen_game


@pytest.mark.parametrize(
    ("listed", "warning", "news"),
    [
        (True, "you forfeit the game", "You forfeited your game with Ben"),
        (False, "a stand-in takes your seat", "A stand-in has your seat in your game with Ben"),
    ],
)
def test_the_last_lapse_is_warned_of_everywhere_and_then_told(
    mail, wait, client_of, ann, ben, listed, warning, news
):
    game, client = seen_game(ann, ben, listed=listed), client_of(ann)
    do(game, ann, "lift", "own")
    for _ in range(2):
        do(game, ben, "lift", "own")
        assertNotContains(client.get("/"), warning)
        wait(days=3)
    do(game, ben, "lift", "own")

    for page in ("/", game.get_absolute_url()):
        assertContains(client.get(page), warning)
    wait(hours=54)
    assert warning in text_of(mail.to(ann)[-1])
    wait(hours=18)
    assert mail.subjects(ann)[-1].startswith(news)


def test_missing_ones_first_turn_at_a_listed_table_is_leaving(time, client_of, ann, ben):
    game = seen_game(ann, ben, listed=True, pace="7d")
    assertContains(client_of(ann).get("/"), "you forfeit the game")

    time.passes(days=7)

    assert (read(game).view.order, read(game).game.rated) == ((1, 0), "no")
