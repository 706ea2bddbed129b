"""No measure, but steady load for a profiler to look at."""

import time
from collections.abc import AsyncIterator

from benchmarks import load, report, scripts, site
from benchmarks.report import Row, ms


async def measure(seconds: int) -> AsyncIterator[Row]:
    games = scripts.ordinary(scripts.DEALS)
    rounds: list[load.Round] = []
    async with site.running() as zouave:
        report.progress(f"the server's pid is {zouave.pid}, for {seconds} seconds")
        stop_at = time.monotonic() + seconds
        while time.monotonic() < stop_at:
            (table,) = await zouave.deal([(games[len(rounds) % len(games)], 0)])
            async with table:
                rounds.append(await load.flat_out([table], scripts.SHORTEST))
    yield Row("One table", f"{load.rate(rounds):.0f} actions/s, median {ms(load.latency(rounds))}")
