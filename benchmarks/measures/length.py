"""An action late in a very long game, against one early in the same game."""

import statistics
from collections.abc import AsyncIterator

from benchmarks import load, report, scripts, site
from benchmarks.report import Row, ratio_at_most

EARLY, LATE = 20, 1900
AROUND = 10  # actions are timed from this many before each of those moves to this many after


async def measure(quick: bool) -> AsyncIterator[Row]:
    script = scripts.lasting(LATE + AROUND + 1)
    report.progress(f"a game of {len(script.actions):,} actions, {len(script.end.calls)} calls")
    taken: dict[int, list[float]] = {EARLY: [], LATE: []}
    async with site.running() as zouave:
        for _ in range(2 if quick else 8):
            tables = await zouave.deal([(script, move - AROUND) for move in taken])
            sides = list(zip(tables, taken.values(), strict=True))
            async with load.seated(tables):
                for number in range(2 * AROUND):
                    for table, latencies in load.by_turns(sides, number):
                        latencies += await table.play(1)
    late, early = statistics.median(taken[LATE]), statistics.median(taken[EARLY])
    yield ratio_at_most(1.03, f"An action at move {LATE:,}, against move {EARLY}", late, early)
