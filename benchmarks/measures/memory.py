"""The server's resident memory at rest, and as games come and go."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks import load, report, scripts, site
from benchmarks.report import Row, judged
from benchmarks.table import Table

MAX_MB = 150
MAX_GROWTH = 0.055 * (1 + report.LEEWAY)
STAGES = 5
# Playing every game whole would take 40 minutes. For the others the server still replays, keeps,
# draws, finishes and rates the game, and sees its sockets come and go.
WHOLE_ONE_IN = 20
LAST_ACTIONS = 4


async def measure(quick: bool) -> AsyncIterator[Row]:
    games = 50 if quick else 1000
    async with site.running() as zouave:
        await _finish_games(zouave, games // STAGES)  # a server that has done nothing is smaller
        sizes = [zouave.resident_bytes() / 1e6]
        for stage in range(1, STAGES + 1):
            await _finish_games(zouave, games // STAGES)
            sizes.append(zouave.resident_bytes() / 1e6)
            report.progress(f"{stage * games // STAGES:,} games: {sizes[-1]:.1f} MB")

    first, last = sizes[0], sizes[-1]
    yield judged(
        "Memory at rest, after play", f"{last:.0f} MB", f"at most {MAX_MB} MB", last <= MAX_MB
    )
    growth = last / first - 1
    yield judged(
        f"Memory over {games:,} games played out",
        f"{growth:+.1%} ({first:.1f} MB to {last:.1f} MB)",
        f"at most {MAX_GROWTH:.0%}",
        growth <= MAX_GROWTH,
    )


async def _finish_games(zouave: site.Zouave, count: int) -> None:
    async def finish(table: Table) -> None:
        async with table:
            await table.play(len(table.script.actions) - table.version)

    starts = [
        (script, len(script.actions) - LAST_ACTIONS if number % WHOLE_ONE_IN else 0)
        for number, script in enumerate(scripts.ordinary(count))
    ]
    await load.for_each(await zouave.deal(starts), finish)
    await asyncio.sleep(load.SETTLE)
