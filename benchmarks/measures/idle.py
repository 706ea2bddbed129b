"""The server's resident memory: at rest, after 3,000 actions at twenty tables, and then what each
of 2,000 idle sockets adds, with four at each table in mid-game."""

import resource
from collections.abc import AsyncIterator
from pathlib import Path

from benchmarks import load, scripts
from benchmarks.report import Row, judged


async def measure(quick: bool) -> AsyncIterator[Row]:
    count, actions = (200, 5) if quick else (2000, scripts.SHORTEST)
    async with load.running() as zouave:
        await load.warm_up(zouave, 20, actions)
        tables = await zouave.deal(
            [(script, 40) for script in scripts.ordinary(10)] * (count // 40)
        )
        at_rest = _resident_bytes(zouave.pid)
        async with load.seated(tables):
            each = (_resident_bytes(zouave.pid) - at_rest) / count / 1000
            await tables[0].play(1)  # which fails if the oldest sockets have been closed
    yield judged("Memory at rest", f"{at_rest / 1e6:.0f} MB", "at most 150 MB", at_rest <= 150e6)
    yield judged("Memory for an idle socket", f"{each:.0f} KB", "at most 50 KB", each <= 50)


def _resident_bytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize()
