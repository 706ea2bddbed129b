"""Who sits with whom in a round. Players are their ids here."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations
from random import Random

MAX_SEATS = 5
IN_A_CLUB = 4  # once there are several tables, since five leaves each player too few cards
TRIES = 30

Pair = frozenset[int]


def arrange(
    players: Sequence[int], blocks: Collection[Pair], earlier: Sequence[Sequence[int]], dice: Random
) -> list[list[int]]:
    """Tables of two to five, each in playing order. `earlier` has the circle's latest tables in
    playing order, the newest first. Someone who can sit with nobody is left out."""
    met = Counter(Pair(pair) for table in earlier for pair in combinations(table, 2))

    def drawbacks(tables: list[list[int]]) -> tuple[int, int]:
        meetings = sum(met[Pair(pair)] for table in tables for pair in combinations(table, 2))
        return -sum(map(len, tables)), meetings + len(tables) * len(players) * len(earlier)

    tries = (_fill(dice.sample(players, len(players)), blocks, met) for _ in range(TRIES))
    return [_in_playing_order(table, earlier) for table in min(tries, key=drawbacks)]


def _fill(players: list[int], blocks: Collection[Pair], met: Counter[Pair]) -> list[list[int]]:
    """Seat each player at the emptiest table that suits. Ties go to the company met least."""

    size = MAX_SEATS if len(players) <= MAX_SEATS else IN_A_CLUB

    def suits(player: int, table: list[int]) -> bool:
        return len(table) < size and not any(Pair((player, o)) in blocks for o in table)

    tables: list[list[int]] = [[] for _ in range(math.ceil(len(players) / size))]
    for player in players:
        if not any(suits(player, table) for table in tables):
            tables.append([])
        free = (table for table in tables if suits(player, table))
        min(free, key=lambda t: (len(t), sum(met[Pair((player, o))] for o in t))).append(player)
    for alone in (table for table in tables if len(table) == 1):
        spare = ((t, p) for t in tables if len(t) > 2 for p in t if suits(p, alone))
        if found := next(spare, None):
            found[0].remove(found[1])
            alone.append(found[1])
    return [table for table in tables if len(table) > 1]


def _in_playing_order(table: list[int], earlier: Sequence[Sequence[int]]) -> list[int]:
    """Seats are not equal, so whoever led longest ago leads. The rest are in chance order."""
    leaders = [seats[0] for seats in earlier]
    first = max(table, key=lambda p: leaders.index(p) if p in leaders else len(leaders))
    return [first, *(player for player in table if player != first)]
