"""Stock remarks beside a call's result, and for whoever is out."""

import re

import pytest

from games.play import writer
from games.table.frames import Frames
from tests.support.tables import begin, begin_a_rout, do, make_user, read, shed_all, stack


def offered(game, user):
    return re.findall(r'id="retort-([\w-]+)"', Frames(read(game)).for_user(user and user.pk))


@pytest.fixture
def caught(ann, ben, cy):
    game = begin(ann, ben, cy, deck=stack("3C", "4H", "7S", "7D"), listed=True)
    do(game, ann, "lift", "own")
    do(game, ben, "call")
    return game


def test_each_player_is_offered_what_they_might_say_of_a_catch(caught, ann, ben, cy):
    assert offered(caught, ann) == ["sacrebleu", "well-spotted"]
    assert offered(caught, ben) == ["en-garde", "scoundrel"]
    assert offered(caught, cy) == ["bravo", "sacrebleu"]
    assert offered(caught, None) == []


def test_none_is_offered_with_a_card_in_hand(caught, ben):
    do(caught, ben, "lift")

    assert offered(caught, ben) == []


def test_someone_who_is_out_can_remark_unless_only_bots_would_hear(ann, ben, cy):
    game = begin_a_rout(ann, ben, cy, make_user("Dot"))
    shed_all(game, ann)
    do(game, ben, "lift")
    assert offered(game, ann) == ["bravo", "sacrebleu"]

    alone = begin_a_rout(cy)
    shed_all(alone, cy)
    with writer.editing(alone.pk) as table:
        while not table.position.out:
            writer.play_a_bot(table)
    assert offered(alone, cy) == []


def test_a_second_tap_says_nothing_more(client_of, caught, ann):
    for _ in range(2):
        client_of(ann).post(f"{caught.get_absolute_url()}talk/", {"remark": "sacrebleu"})

    assert caught.messages.count() == 1
