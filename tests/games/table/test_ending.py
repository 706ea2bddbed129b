"""An ending's line for each player, and what it says of the rating."""

import pytest

from games.models import Rating
from games.players import ratings
from games.table.frames import Frames
from tests.support.pages import in_words
from tests.support.tables import begin, do, play_rightly, read, stack


def ending(game, user):
    return in_words(Frames(read(game)).for_user(user and user.pk))


def test_a_line_counts_the_mistakes_that_a_player_missed(ann, ben):
    game = begin(ann, ben, deck=stack("3C", "4H 4D 4S", "7S 7H"))
    do(game, ann, "lift", "own")
    do(game, ben, "call", "lift", "own")
    do(game, ann, "lift", "own")
    do(game, ben, "lift", "own", "leave")

    assert "You 0 of 2 cards right" in ending(game, ann)
    assert "Got away" not in ending(game, ann)

    other = begin(ann, ben, deck=stack("3C", "4H 4D 4S", "7S 7H"))
    do(other, ann, "lift", "own")
    do(other, ben, "call", "lift", "own")
    do(other, ann, "lift", "own")
    do(other, ben, "lift", "own")
    do(other, ann, "leave")

    assert "Ben caught 1 of 2 · 2 of 2 cards right" in ending(other, ann)


def test_a_rated_ending_shows_each_player_their_own_change_once_it_is_counted(ann, ben):
    game = begin(ann, ben, listed=True)
    revision = play_rightly(game).game.revision
    assert "A rated game." in ending(game, ann)

    ratings.update()

    assert read(game).game.revision > revision
    for user in (ann, ben):
        assert f"Your rating: {Rating.objects.get(user=user).points - 1000:+d}" in ending(
            game, user
        )
    assert "rating" not in ending(game, None)


@pytest.mark.parametrize(
    ("setup", "why"),
    [
        ({}, "Not rated: a private game"),
        ({"listed": True, "bot_count": 1}, "Not rated: bots played"),
        ({"listed": True}, "Ben never played a card, so you lose nothing"),
    ],
)
def test_an_unrated_ending_says_why(ann, ben, setup, why):
    game = begin(ann, ben, **setup)
    do(game, ben, "leave")
    if read(game).is_playing:
        do(game, ann, "leave")

    assert f"{why}." in ending(game, ann)
