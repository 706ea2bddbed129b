"""The queries that are written in SQL must do just what the ORM's would."""

import pytest
from django.forms import model_to_dict
from django.utils import timezone

from games.live import presence
from games.models import Actor, Game, Move, Status
from games.state import rows
from tests.support.tables import begin, open_table


def test_a_game_and_its_seats_are_read_as_the_orm_reads_them(ann, ben, cy):
    for game in (begin(ann, ben, bot_count=1), open_table(cy, seats=3, bot_count=1)):
        assert model_to_dict(rows.read_game(game.pk, lock=True)) == model_to_dict(game)
        ours, orms = rows.read_seats(game.pk), game.seats.all()
        assert [(model_to_dict(s), s.user) for s in ours] == [
            (model_to_dict(s), s.user) for s in orms
        ]
    with pytest.raises(Game.DoesNotExist):
        rows.read_game("a" * 16)


def test_every_field_of_a_move_is_saved(ann, ben):
    move = Move(game=begin(ann, ben), number=0, written={"do": "lift"}, actor=Actor.CLOCK)
    rows.add_move(move)
    assert model_to_dict(Move.objects.get(), exclude=["id"]) == model_to_dict(move, exclude=["id"])


def test_only_the_named_fields_of_the_one_game_are_saved(ann, ben):
    game, other = begin(ann, ben), begin(ann, ben)
    was, others = model_to_dict(game), model_to_dict(other)
    now = timezone.now()
    changes = {"status": Status.OVER, "ended_at": now, "deadline": None, "void": True}
    vars(game).update(changes, follows_id=other.pk, version=99)

    rows.update_game(game, [*changes, "follows"])

    assert model_to_dict(Game.objects.get(ended_at=now)) == was | changes | {"follows": other.pk}
    assert model_to_dict(Game.objects.get(pk=other.pk)) == others


def test_each_seats_look_is_its_own_and_never_goes_back(ann, ben, cy):
    seats = begin(ann, ben, cy).seats
    first, second, _ = seats.values_list("pk", flat=True)
    presence.note_looks({first: 5, second: 0})
    presence.note_looks({first: 4, second: 2})
    assert list(seats.values_list("seen_version", flat=True)) == [5, 2, None]
