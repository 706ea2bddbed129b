"""Running the floor. It takes the very client that Zouave does."""

import secrets
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from benchmarks import processes
from benchmarks.browser import Browser
from benchmarks.load import Start
from benchmarks.table import Table


@dataclass(frozen=True)
class Floor:
    port: int

    async def deal(self, starts: list[Start]) -> list[Table]:
        tables = []
        async with Browser(self.port).session as host:
            for script, version in starts:
                made = await (await host.get("/games/new/", raise_for_status=True)).json()
                browsers = [Browser(self.port, key) for key in made["keys"]]
                tables.append(Table(made["game"], script, version, browsers))
        return tables


@asynccontextmanager
async def running() -> AsyncIterator[Floor]:
    port = processes.free_port()
    command = [sys.executable, "-m", "daphne", "-v0", "-b", processes.HOST, "-p", port]
    command.append("benchmarks.floor.asgi:application")
    with processes.scratch_folder() as folder:
        settings = {
            "DJANGO_SETTINGS_MODULE": "benchmarks.floor.settings",
            "FLOOR_DIR": str(folder),
            "FLOOR_SECRET_KEY": secrets.token_urlsafe(),
        }
        async with processes.listening("The floor", command, port, settings):
            yield Floor(port)
