"""What the benchmark prints: progress, troubles and the table."""

import os
import platform
import sqlite3
import sys
import time
from collections import Counter
from dataclasses import dataclass, replace

LEEWAY = 0.1  # Speed is held: no ratio may be more than this much worse than it was in 1.2.0.

troubles: Counter[str] = Counter()
_began = time.monotonic()


@dataclass(frozen=True)
class Row:
    measure: str
    figure: str
    target: str = ""
    verdict: str = ""

    def spoilt_by(self, errors: int) -> "Row":
        return replace(self, verdict=f"MISSED (errors: {errors})")


def judged(measure: str, figure: str, target: str, met: bool) -> Row:
    return Row(measure, figure, target, "met" if met else "MISSED")


def skipped(measure: str, why: str) -> Row:
    return Row(measure, why, verdict="skipped")


def ratio_at_least(held: float, measure: str, rate: float, base: float) -> Row:
    least = held * (1 - LEEWAY)
    figure = f"{rate / base:.2f}x ({rate:.0f}/s against {base:.0f}/s)"
    return judged(measure, figure, f"at least {least:.2f}x", rate / base >= least)


def ratio_at_most(held: float, measure: str, seconds: float, base: float) -> Row:
    most = held * (1 + LEEWAY)
    figure = f"{seconds / base:.2f}x ({ms(seconds)} against {ms(base)})"
    return judged(measure, figure, f"at most {most:.2f}x", seconds / base <= most)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{2 if seconds < 0.001 else 1}f} ms"


def progress(text: str, *, heading: bool = False) -> None:
    minutes, seconds = divmod(int(time.monotonic() - _began), 60)
    print(f"{minutes}:{seconds:02} {'' if heading else '  '}{text}", file=sys.stderr, flush=True)


def trouble(text: str) -> None:
    """A refused action or an error. It spoils every figure of the measure that met it."""
    if text not in troubles:
        progress(f"! {text}")
    troubles[text] += 1


def print_table(rows: list[Row], *, quick: bool) -> None:
    errors = judged("Refused actions and errors", str(troubles.total()), "none", not troubles)
    heads = Row("Measure", "Figure", "Target", "Result")
    lines = [(r.measure, r.figure, r.target, r.verdict) for r in (heads, *rows, errors)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, tuple("-" * width for width in widths))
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
