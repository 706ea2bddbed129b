"""A throwaway Zouave site, served by the real `zouave serve` with its default settings."""

import asyncio
import itertools
import multiprocessing
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from django.core.management import call_command

from . import environment, processes, seed
from .browser import Browser
from .load import Start
from .table import Table

T = TypeVar("T")

TABLES_A_TRANSACTION = 100  # the server is running, and must not wait long for the database


@dataclass(frozen=True)
class Site:
    settings: dict[str, str]
    steward: ProcessPoolExecutor  # Django takes its settings once, so each site needs a process

    async def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Run a function against this site's database."""
        return await asyncio.wrap_future(self.steward.submit(function, *arguments))

    @asynccontextmanager
    async def serve(self, module: str = "zouave_site") -> AsyncIterator["Zouave"]:
        port = processes.free_port()
        command = [sys.executable, "-m", module, "serve", "--port", port]
        async with processes.listening("Zouave", command, port, self.settings) as pid:
            yield Zouave(self, [port], pid)


@dataclass(frozen=True)
class Zouave:
    site: Site
    ports: list[int]  # with several, each table's players are spread over them
    pid: int

    async def deal(self, starts: list[Start]) -> list[Table]:
        made = []
        for first in range(0, len(starts), TABLES_A_TRANSACTION):
            made += await self.site.call(seed.tables, starts[first : first + TABLES_A_TRANSACTION])
        return [
            Table(game_id, script, version, self.browsers(keys))
            for (game_id, keys), (script, version) in zip(made, starts, strict=True)
        ]

    async def visitors(self, count: int) -> list[Browser]:
        return self.browsers(await self.site.call(seed.visitors, count))

    def browsers(self, session_keys: list[str]) -> list[Browser]:
        return list(map(Browser, itertools.cycle(self.ports), session_keys))

    def resident_bytes(self) -> int:
        return processes.resident_bytes(self.pid)


@asynccontextmanager
async def new_site(**settings: str) -> AsyncIterator[Site]:
    with processes.scratch_folder() as folder:
        settings["ZOUAVE_DATA_DIR"] = str(folder)
        spawn = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(1, spawn, environment.set_up_django, (settings,)) as steward:
            site = Site(settings, steward)
            await site.call(_migrate)
            yield site


@asynccontextmanager
async def running() -> AsyncIterator[Zouave]:
    async with new_site() as site, site.serve() as zouave:
        yield zouave


def _migrate() -> None:
    call_command("migrate", verbosity=0)
