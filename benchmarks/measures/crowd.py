"""A busy evening: 200 tables in mid-game, each with an action every five seconds for half a minute.
An action is timed from when it was due, until its reply and all four frames have come."""

import asyncio
import random
import statistics
import time
from collections.abc import AsyncIterator

from benchmarks import load, scripts
from benchmarks.client import Table
from benchmarks.report import Row, judged, ms

EVERY = 5  # seconds between a table's actions
SLOWEST = 0.1


async def measure(quick: bool) -> AsyncIterator[Row]:
    count, actions = (20, 1) if quick else (200, 6)
    dice = random.Random(0)
    starts = [(s, dice.randrange(len(s.actions) - actions)) for s in scripts.ordinary(count)]
    async with load.running() as zouave:
        await load.warm_up(zouave)
        tables = await zouave.deal(starts)
        async with load.seated(tables):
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
    latencies = []
    for number in range(actions):
        due = first_at + number * EVERY
        await asyncio.sleep(due - time.perf_counter())
        await table.play(1)
        latencies.append(time.perf_counter() - due)
    return latencies
