"""Zouave and the floor play the same four-seat games flat out, by turns, after a round to warm up.
The figure is the median of nine rounds at one table, and of five at twenty."""

import secrets
import statistics
import tempfile
import time
from collections.abc import AsyncIterator

from benchmarks import load, report, scripts, site
from benchmarks.client import Table, browser
from benchmarks.report import Row, judged

AT_LEAST = 0.9
FLOOR = f"daphne benchmarks.floor.asgi:application -v0 --bind {site.HOST}"


async def measure(quick: bool) -> AsyncIterator[Row]:
    with tempfile.TemporaryDirectory(prefix="zouave-bench-") as folder:
        settings = {"DJANGO_SETTINGS_MODULE": "benchmarks.floor.settings", "FLOOR_DIR": folder}
        settings["FLOOR_SECRET_KEY"] = secrets.token_urlsafe()
        async with load.running() as zouave, site.serving(FLOOR, settings) as (port, _):
            for what, *sizes, rounds in (("one table", 1, 75, 9), ("twenty tables", 20, 15, 5)):
                ours, floor = await _race(zouave, port, *sizes, 1 if quick else rounds)
                title = f"Actions a second, {what}, against the floor"
                figure = f"{ours / floor:.2f}x ({ours:.0f}/s against {floor:.0f}/s)"
                yield judged(title, figure, f"at least {AT_LEAST}x", ours / floor >= AT_LEAST)


async def _race(
    zouave: load.Zouave, port: int, tables: int, actions: int, rounds: int
) -> list[float]:
    rates: list[list[float]] = [[], []]
    numbers, rounds_a_game = range(rounds + 1), scripts.SHORTEST // actions
    games = iter(scripts.ordinary(tables * len(numbers[::rounds_a_game])))
    for first in numbers[::rounds_a_game]:
        starts = [(next(games), 0) for _ in range(tables)]
        sides = [await zouave.deal(starts), [await _floor_table(port, one) for one in starts]]
        async with load.seated(sides[0] + sides[1]):
            for number in numbers[first : first + rounds_a_game]:
                for side in (number % 2, 1 - number % 2):
                    rates[side].append(await load.flat_out(sides[side], actions))
    return [statistics.median(side[1:]) for side in rates]


async def _floor_table(port: int, start: scripts.Start) -> Table:
    async with browser(port) as host:
        made = await (await host.get("/games/new/", raise_for_status=True)).json()
    return Table(port, made["game"], made["keys"], *start)


async def profile(seconds: int) -> AsyncIterator[Row]:
    """No measure, but steady load for a profiler to look at."""
    async with load.running() as zouave:
        report.progress(f"the server's pid is {zouave.pid}, for {seconds} seconds")
        rates, stop_at = [], time.monotonic() + seconds
        while time.monotonic() < stop_at:
            async with load.seated(tables := await zouave.deal([(*scripts.ordinary(1), 0)])):
                rates.append(await load.flat_out(tables, scripts.SHORTEST))
    yield Row("Actions a second, one table", f"{statistics.median(rates):.0f}")
