"""Measure a real `zouave serve` against its targets. Linux only: it reads /proc, and gives each
player a loopback address of their own."""

import argparse
import asyncio
import gc
import os
import resource
import signal
import sys
import tempfile
import traceback
from collections.abc import AsyncIterator
from importlib import import_module

from . import report
from .report import Row
from .site import set_up_django

# Each is a module of `measures`, whose `measure(quick)` yields rows of the table.
MEASURES = ("speed", "turns", "crowd", "idle", "backlog", "phone", "pages", "walk")
MAX_MEASURE = 900  # seconds; only a server that hangs takes this long


def main() -> int:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("--only", metavar="NAME[,NAME]", help=f"of {', '.join(MEASURES)}")
    parser.add_argument("--quick", action="store_true", help="a smoke run, at small sizes")
    parser.add_argument("--profile", type=int, metavar="SECONDS", help="keep one table busy")
    options = parser.parse_args()
    names = options.only.split(",") if options.only else MEASURES
    if unknown := set(names) - set(MEASURES):
        parser.error(f"there is no measure {min(unknown)!r}: choose from {', '.join(MEASURES)}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    rows = []
    for name in ["speed"] if options.profile else names:
        module = import_module(f"benchmarks.measures.{name}")
        work = module.profile(options.profile) if options.profile else module.measure(options.quick)
        rows += asyncio.run(take(name, work))
    report.print_table(rows, quick=options.quick)
    return 1 if report.troubles else 0  # a missed target is a result, but an error is not


async def take(name: str, measure: AsyncIterator[Row]) -> list[Row]:
    report.progress(name)
    # Or the last measure's files and objects would hold up this one's disk and client.
    os.sync()
    gc.collect()
    gc.freeze()
    before = report.troubles.total()
    try:
        async with asyncio.timeout(MAX_MEASURE):
            rows = [row async for row in measure]
    except Exception as error:
        traceback.print_exc()
        report.trouble(f"{name} was cut short by {type(error).__name__}")
        rows = [Row(name, "failed")]
    errors = report.troubles.total() - before
    return [row._replace(verdict=f"MISSED (errors: {errors})") for row in rows] if errors else rows


if __name__ == "__main__":
    # Stop as Ctrl-C does, so that no server and no folder is left behind.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with tempfile.TemporaryDirectory(prefix="zouave-bench-") as folder:
        set_up_django({"ZOUAVE_DATA_DIR": folder})
        try:
            sys.exit(main())
        except KeyboardInterrupt:
            sys.exit("Stopped.")
