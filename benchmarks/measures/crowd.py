"""A busy evening: many tables, each at a human pace."""

import asyncio
import random
import statistics
import time
from collections.abc import AsyncIterator

from benchmarks import load, report, scripts, site
from benchmarks.report import Row, judged, ms
from benchmarks.table import Table

EVERY = 5  # seconds between a table's actions
SLOWEST = 0.1


async def measure(quick: bool) -> AsyncIterator[Row]:
    count, actions = (20, 1) if quick else (200, 6)
    dice = random.Random(0)
    starts = [(s, dice.randrange(len(s.actions) - actions)) for s in scripts.ordinary(count)]
    async with site.running() as zouave:
        await load.race({"Zouave": zouave}, tables=20, actions=2, rounds=0)
        tables = await zouave.deal(starts)
        async with load.seated(tables):
            report.progress(f"{count} tables are seated, and play for {actions * EVERY} seconds")
            began = time.perf_counter()
            played = await asyncio.gather(
                *(_keep_pace(table, began + dice.uniform(0, EVERY), actions) for table in tables)
            )

    latencies = [seconds for table in played for seconds in table]
    p99 = statistics.quantiles(latencies, n=100, method="inclusive")[-1]
    yield judged(
        f"{count} tables, an action every {EVERY} seconds each",
        f"p99 {ms(p99)}, median {ms(statistics.median(latencies))}, of {len(latencies):,}",
        f"p99 under {SLOWEST * 1000:.0f} ms",
        p99 < SLOWEST,
    )


async def _keep_pace(table: Table, first_at: float, actions: int) -> list[float]:
    """Each action is timed from when it was due, so that a stall cannot hide by delaying it."""
    latencies = []
    for number in range(actions):
        due = first_at + number * EVERY
        await asyncio.sleep(due - time.perf_counter())
        late = time.perf_counter() - due
        latencies += [late + seconds for seconds in await table.play(1)]
    return latencies
