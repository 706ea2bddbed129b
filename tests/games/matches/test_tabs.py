"""A deal's open page is pushed again whenever its tabs would change."""

from games.play import taps
from tests.support.tables import GLANCE, begin_match, do, let_stand, read, stack


def test_a_look_that_reveals_a_new_leader_revises_the_other_deals(ann, ben):
    first, second, _ = begin_match(ann, ben, deck=stack("3C", "4H 5H 6H 2D", ""), **GLANCE)
    do(first, ann, "lift", "table:0", "table:0", "table:0", "own")
    taps.begin_look(first.pk, ben.pk, first.version)
    before = read(second).game.revision

    let_stand(first, ben)

    assert read(second).game.revision == before + 1


def test_so_does_a_leave_that_passes_no_turn(ann, ben, cy):
    first, second, _ = begin_match(ann, ben, cy)
    before = read(second).game.revision

    do(first, cy, "leave")

    assert read(second).game.revision == before + 1
