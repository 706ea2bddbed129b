"""Playing games at the real `zouave serve`, with its default settings."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from . import scripts, seed
from .client import Table
from .scripts import Start
from .site import Site, new_site, serving

AT_ONCE = 20  # tables; the server is running, and must not wait long for the database
SETTLE = 0.6  # seconds for a server to finish with the sockets that have come or gone


@dataclass(frozen=True)
class Zouave:
    site: Site
    port: int
    pid: int

    async def deal(self, starts: list[Start]) -> list[Table]:
        made = []
        for first in range(0, len(starts), AT_ONCE):
            made += await self.site.call(seed.tables, starts[first : first + AT_ONCE])
        return [Table(self.port, *game, *start) for game, start in zip(made, starts, strict=True)]


@asynccontextmanager
async def running() -> AsyncIterator[Zouave]:
    async with new_site() as site, serving("zouave_site serve", site.settings) as (port, pid):
        yield Zouave(site, port, pid)


@asynccontextmanager
async def seated(tables: list[Table]) -> AsyncIterator[None]:
    """Open every socket of these tables."""
    async with AsyncExitStack() as stack:
        for first in range(0, len(tables), AT_ONCE):
            await asyncio.gather(*(one.connect(stack) for one in tables[first : first + AT_ONCE]))
        await asyncio.sleep(SETTLE)
        yield


async def flat_out(tables: list[Table], actions: int) -> float:
    """The actions a second, when each table makes its next as soon as all have seen its last."""
    began = time.perf_counter()
    await asyncio.gather(*(table.play(actions) for table in tables))
    return len(tables) * actions / (time.perf_counter() - began)


async def warm_up(zouave: Zouave, tables: int = 10, actions: int = 4) -> None:
    async with seated(dealt := await zouave.deal([(s, 0) for s in scripts.ordinary(tables)])):
        await flat_out(dealt, actions)
