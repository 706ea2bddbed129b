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
from collections.abc import AsyncIterator, Callable

from . import report
from .environment import set_up_django
from .report import Row

MAX_MEASURE = 900  # seconds; only a server that hangs takes this long

Measure = Callable[[bool], AsyncIterator[Row]]


def main() -> int:
    from .measures import MEASURES, profile  # these import models, so Django comes first

    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("--only", metavar="NAME[,NAME]", help=f"of {', '.join(MEASURES)}")
    parser.add_argument("--quick", action="store_true", help="a smoke run, at small sizes")
    parser.add_argument(
        "--profile",
        type=int,
        metavar="SECONDS",
        help="print the server's pid and keep one table busy, for a profiler to attach to",
    )
    options = parser.parse_args()
    names = options.only.split(",") if options.only else list(MEASURES)
    if unknown := set(names) - set(MEASURES):
        parser.error(f"there is no measure {min(unknown)!r}: choose from {', '.join(MEASURES)}")
    chosen: dict[str, Measure] = {name: MEASURES[name] for name in names}
    if options.profile:
        chosen = {"profile": lambda quick: profile.measure(options.profile)}

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    rows = asyncio.run(take_all(chosen, options.quick))
    report.print_table(rows, quick=options.quick)
    return 1 if report.troubles else 0  # a missed target is a result, but an error is not


async def take_all(measures: dict[str, Measure], quick: bool) -> list[Row]:
    rows = []
    for number, (name, measure) in enumerate(measures.items(), 1):
        report.progress(f"{name} ({number} of {len(measures)})", heading=True)
        # Or the last measure's files and objects would hold up this one's disk and client.
        os.sync()
        gc.collect()
        gc.freeze()
        before = report.troubles.total()
        try:
            async with asyncio.timeout(MAX_MEASURE):
                taken = [row async for row in measure(quick)]
        except Exception as error:
            traceback.print_exc()
            report.trouble(f"{name} was cut short by {type(error).__name__}")
            taken = [Row(name, "failed")]
        errors = report.troubles.total() - before
        for row in taken:
            rows.append(row.spoilt_by(errors) if errors else row)
            report.progress(f"{row.measure}: {row.figure}")
    return rows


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
