"""Everyone begins today's deal at once, while a few others are nearly out of time."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass

from benchmarks import load, seed, site
from benchmarks.browser import Browser, Refusal
from benchmarks.report import Row, judged, ms
from games.lobby import dealing
from games.models import Actor, Game, Move, Seat

RUSH_LASTS = 3  # seconds
TAPPERS = 8
TO_SPARE = 1.5  # seconds, of those that the page shows
COUNT = 5  # seconds for a card
LOOK = 4  # seconds, at a turn of one card
SLOWEST = 1


@dataclass(frozen=True)
class Pair:
    """Two players at a glance table."""

    game_id: str
    first: Browser
    second: Browser

    async def tap(self, browser: Browser, version: int, **action: str) -> None:
        await browser.post(f"/games/{self.game_id}/act/", {"version": version, **action})


async def measure(quick: bool) -> AsyncIterator[Row]:
    count = 20 if quick else 200
    async with site.running() as zouave, AsyncExitStack() as open_browsers:
        await load.race({"Zouave": zouave}, tables=4, actions=2, rounds=0)
        crowd = await zouave.visitors(count)
        made = await zouave.site.call(_glance_games, TAPPERS)
        pairs = [Pair(game_id, *zouave.browsers(keys)) for game_id, keys in made]
        for browser in (*crowd, *(one for pair in pairs for one in (pair.first, pair.second))):
            open_browsers.push_async_callback(browser.close)

        # The taps fall from the middle of the rush to a second and a half after it.
        midnight = time.perf_counter() + COUNT
        beginning = asyncio.gather(
            *(_begin(one, midnight + RUSH_LASTS * n / count) for n, one in enumerate(crowd))
        )
        answers = await asyncio.gather(
            *(
                (_call_late if n % 2 else _place_late)(pair, midnight + RUSH_LASTS * (0.5 + n / 8))
                for n, pair in enumerate(pairs)
            )
        )
        waits = await beginning
        kept = await zouave.site.call(_count_last_taps, [pair.game_id for pair in pairs])

    what = f"{count} begin today's deal in {RUSH_LASTS} seconds"
    yield judged(f"{what}: taps that count", f"{kept} of {TAPPERS}", "all", kept == TAPPERS)
    slowest = max(answers)
    yield judged(f"{what}: the slowest tap", ms(slowest), f"under {SLOWEST} s", slowest < SLOWEST)
    yield Row(f"{what}: the longest wait for a table", f"{max(waits):.1f} s")


async def _begin(browser: Browser, at: float) -> float:
    """As a page does: the form, the table that it leads to, and that table's socket."""
    await _until(at)
    table = await browser.submit("/today/")
    await browser.time_page(table, 'id="table"')
    waited = time.perf_counter() - at
    await browser.socket(f"/ws{table}")
    return waited


async def _place_late(pair: Pair, at: float) -> float:
    await _until(at - (COUNT - TO_SPARE))
    await pair.tap(pair.first, 0, do="lift")
    return await _time_tap(pair, pair.first, at, 1, on="own")


async def _call_late(pair: Pair, at: float) -> float:
    await pair.tap(pair.first, 0, do="lift")
    await pair.tap(pair.first, 1, on="own")
    await _until(at - (LOOK - TO_SPARE))
    await pair.second.post(f"/games/{pair.game_id}/look/", {"version": 2})
    return await _time_tap(pair, pair.second, at, 2, do="call")


async def _time_tap(pair: Pair, browser: Browser, at: float, version: int, **action: str) -> float:
    await _until(at)
    with suppress(Refusal):  # which is a result here, and is counted in the database
        await pair.tap(browser, version, **action)
    return time.perf_counter() - at


async def _until(at: float) -> None:
    await asyncio.sleep(at - time.perf_counter())


def _glance_games(count: int) -> list[tuple[str, list[str]]]:
    made = []
    for _ in range(count):
        users = seed.accounts(2)
        game = Game(host=users[0], deck_size=28, glance=True, snap=COUNT)
        game = dealing.open_dealt(game, [Seat(user=user) for user in users])
        made.append((game.pk, seed.sign_in(users)))
    return made


def _count_last_taps(game_ids: list[str]) -> int:
    """Those that were made by their players. Every second game ends in a call."""
    moves = Move.objects.filter(actor=Actor.PLAYER)
    return sum(moves.filter(game=pk, number=1 + n % 2).exists() for n, pk in enumerate(game_ids))
