from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.circles.seating import Pair, arrange


def rounds_of(count, players):
    dice, earlier = Random(1), []
    for _ in range(count):
        earlier = arrange(range(players), set(), earlier, dice) + earlier
    return earlier


@given(st.integers(0, 24), st.sets(st.frozensets(st.integers(0, 23), min_size=2, max_size=2)))
def test_tables_are_of_two_to_five_with_nobody_twice_and_no_block(count, blocks):
    tables = arrange(range(count), blocks, [], Random(0))

    seated = [player for table in tables for player in table]
    assert len(seated) == len(set(seated))
    assert all(2 <= len(table) <= 5 for table in tables)
    assert not blocks & {Pair(pair) for table in tables for pair in combinations(table, 2)}


@pytest.mark.parametrize(
    ("count", "sizes"), [(1, []), (5, [5]), (6, [3, 3]), (9, [3, 3, 3]), (24, [4] * 6)]
)
def test_five_share_a_table_and_more_sit_at_threes_and_fours(count, sizes):
    assert [len(table) for table in arrange(range(count), set(), [], Random(0))] == sizes


def test_a_block_splits_a_family_and_leaves_nobody_out():
    tables = arrange(range(4), {Pair((0, 1))}, [], Random(0))

    assert [len(table) for table in tables] == [2, 2]


def test_each_of_a_family_leads_in_turn():
    assert sorted(table[0] for table in rounds_of(5, players=5)) == [0, 1, 2, 3, 4]


def test_a_club_of_forty_keeps_meeting_new_company():
    met = Counter(Pair(pair) for t in rounds_of(3, players=40) for pair in combinations(t, 2))

    assert len(met) > 0.95 * met.total()
