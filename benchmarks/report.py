"""What the benchmark prints: progress, troubles and the table."""

import os
import platform
import sqlite3
import sys
import time
from collections import Counter
from typing import NamedTuple

troubles: Counter[str] = Counter()
_began = time.monotonic()


class Row(NamedTuple):
    measure: str
    figure: str
    target: str = ""
    verdict: str = ""


def judged(measure: str, figure: str, target: str, met: bool) -> Row:
    return Row(measure, figure, target, "met" if met else "MISSED")


def ratio_at_most(most: float, measure: str, seconds: float, base: float) -> Row:
    figure = f"{seconds / base:.2f}x ({ms(seconds)} against {ms(base)})"
    return judged(measure, figure, f"at most {most}x", seconds / base <= most)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


def progress(text: str) -> None:
    minutes, seconds = divmod(int(time.monotonic() - _began), 60)
    print(f"{minutes}:{seconds:02} {text}", file=sys.stderr, flush=True)


def trouble(text: str) -> None:
    """A refused action or an error. It spoils every figure of the measure that met it."""
    if text not in troubles:
        progress(f"! {text}")
    troubles[text] += 1


def print_table(rows: list[Row], *, quick: bool) -> None:
    errors = judged("Refused actions and errors", str(troubles.total()), "none", not troubles)
    lines = [Row("Measure", "Figure", "Target", "Result"), *rows, errors]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, Row(*("-" * width for width in widths)))
    print()
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|")
    print(
        f"\n{len(os.sched_getaffinity(0))} {platform.machine()} cores, shared with the client; "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}."
    )
    if quick:
        print("A quick run checks the benchmark: its figures are too rough to quote.")
    for text, count in troubles.most_common(10):
        print(f"{count} times: {text}")
