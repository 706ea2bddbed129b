"""A whole turn: its look where there is one, its lift and its placements, each until every socket
has it. A plain single game has the same deck, seats and settings, and the two take turns at one
server. The match has four seats, at a glance. The room has two, since more would wait two seconds
before each lift. Both are a circle's, with a fez at stake. The mean of 20 turns in each of 5 games,
after one game to warm up."""

import time
from collections.abc import AsyncIterator
from itertools import pairwise

from benchmarks import load, scripts, seed
from benchmarks.client import Table
from benchmarks.report import Row, ratio_at_most
from games.circles import rounds
from games.models import Evening, Game, Pace
from games.rules import Lift

TURNS = 20


async def measure(quick: bool) -> AsyncIterator[Row]:
    async with load.running() as zouave:
        for what, is_match in (("a circle's match", True), ("one room", False)):
            games = [await _play(zouave, is_match) for _ in range(2 if quick else 6)][1:]
            means = (sum(side) / len(games) for side in zip(*games, strict=True))
            yield ratio_at_most(1.15, f"A whole turn in {what}, against a plain one", *means)


async def _play(zouave: load.Zouave, is_match: bool) -> list[float]:
    script, games = await zouave.site.call(_deal, is_match)
    tables, means = [Table(zouave.port, *game, script, 0) for game in games], [0.0, 0.0]
    lifts = [number for number, action in enumerate(script.actions) if isinstance(action, Lift)]
    turns = list(pairwise(lifts))[:TURNS]
    async with load.seated(tables):
        for number, (lift, next_lift) in enumerate(turns):
            for side in (number % 2, 1 - number % 2):
                began, seat = time.perf_counter(), script.actions[lift].seat
                if is_match and number:
                    await tables[side].tap(seat, "look", {})
                    await tables[side].tap(seat, "act", {"do": "stand"})
                await tables[side].play(next_lift - lift)
                means[side] += (time.perf_counter() - began) / len(turns)
    return means


def _deal(is_match: bool) -> tuple[scripts.Script, list[tuple[str, list[str]]]]:
    users = seed.accounts(4 if is_match else 2)
    circle = seed.circle(users, deal_count=3, deck_size=Game.DeckSize.FULL, **seed.GLANCE)
    circle.memberships.filter(user=users[0]).update(wears_fez=True)
    if is_match:
        rounds.deal(circle, users[0], 1)
        game = circle.games.get(deal_number=1)
    else:
        [script] = scripts.ordinary(1)
        game = seed.deal(
            users, script.deck, pace=Pace.NONE, evening=Evening.objects.create(circle=circle)
        )
    plain = seed.deal(
        seed.accounts(len(users)), game.deal.cards, glance=game.glance, snap=game.snap
    )
    games = [(one.pk, [seed.sign_in(s.user) for s in one.seats.all()]) for one in (game, plain)]
    return scripts.play(game.deal.cards, len(users), None), games
