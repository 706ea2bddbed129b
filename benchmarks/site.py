"""Throwaway sites and their servers, on loopback."""

import asyncio
import multiprocessing
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from django.core.management import call_command

from zouave_site.cli import set_up

from . import report

T = TypeVar("T")

HOST = "127.0.0.1"
CHECKOUT = Path(__file__).resolve().parent.parent
SETTINGS = ("ZOUAVE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
TIME_TO_STOP = 10


def set_up_django(settings: dict[str, str]) -> None:
    """With these settings alone, to keep away from any real site that the shell points at."""
    for name in [name for name in os.environ if name.startswith(SETTINGS)]:
        del os.environ[name]
    os.environ.update(settings)
    set_up()


@dataclass(frozen=True)
class Site:
    settings: dict[str, str]
    steward: ProcessPoolExecutor  # Django takes its settings once, so each site needs a process

    async def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Run a function against this site's database."""
        return await asyncio.wrap_future(self.steward.submit(function, *arguments))


@asynccontextmanager
async def new_site() -> AsyncIterator[Site]:
    with tempfile.TemporaryDirectory(prefix="zouave-bench-") as folder:
        settings, spawn = {"ZOUAVE_DATA_DIR": folder}, multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(1, spawn, set_up_django, (settings,)) as steward:
            site = Site(settings, steward)
            await site.call(call_command, "migrate", "--verbosity=0")
            yield site


@asynccontextmanager
async def serving(command: str, settings: dict[str, str]) -> AsyncIterator[tuple[int, int]]:
    """Run `python -m COMMAND --port PORT`, and give its port and pid. Whatever it writes to stderr
    counts as an error."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    words, env = (
        [sys.executable, "-m", *command.split(), "--port", str(port)],
        os.environ | settings,
    )
    with tempfile.TemporaryFile("a+") as log:
        server = subprocess.Popen(
            words, stdout=subprocess.DEVNULL, stderr=log, cwd=CHECKOUT, env=env
        )
        try:
            while not _answers(port):
                if server.poll() is not None:
                    raise ChildProcessError(f"{command} did not start.")
                await asyncio.sleep(0.1)
            yield port, server.pid
        finally:
            log.seek(0)
            if complaints := log.read().strip():
                report.trouble(f"{command} logged: {complaints[:6000]}")
            server.terminate()
            try:
                server.wait(TIME_TO_STOP)
            except subprocess.TimeoutExpired:
                server.kill()
                server.wait()


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
