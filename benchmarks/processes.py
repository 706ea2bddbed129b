"""Starting and stopping servers on loopback."""

import asyncio
import resource
import socket
import subprocess
import tempfile
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

from . import environment, report

HOST = "127.0.0.1"
CHECKOUT = Path(__file__).resolve().parent.parent
TIME_TO_START = 120
TIME_TO_STOP = 10


class Unavailable(Exception):
    """A program that a measure needs is not installed."""


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="zouave-bench-") as folder:
        yield Path(folder)


@asynccontextmanager
async def listening(
    name: str, command: Sequence[object], port: int, settings: dict[str, str], **options: Any
) -> AsyncIterator[int]:
    """Run a server, and give its pid. Whatever it writes to stderr counts as an error."""
    options = {"cwd": CHECKOUT, "env": environment.only(settings), **options}
    with tempfile.TemporaryFile("a+") as log:
        process = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.DEVNULL, stderr=log, **options
        )
        try:
            async with asyncio.timeout(TIME_TO_START):
                while not _answers(port):
                    if process.poll() is not None:
                        raise ChildProcessError(f"{name} did not start.")
                    await asyncio.sleep(0.1)
            yield process.pid
        finally:
            log.seek(0)
            complaints = log.read().strip()
            _stop(process)
            if complaints:
                report.progress(complaints[:6000])
                report.trouble(f"{name} logged: {complaints.splitlines()[0][:200]}")


def resident_bytes(pid: int) -> int:
    pages = Path(f"/proc/{pid}/statm").read_text().split()[1]
    return int(pages) * resource.getpagesize()


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(TIME_TO_STOP)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
