"""Putting load on servers by turns, so that the machine's noise falls on all of them alike."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Protocol, TypeVar

from . import report, scripts
from .scripts import Script
from .table import Table

T = TypeVar("T")
Start = tuple[Script, int]  # a game, and how many of its actions have been made

AT_ONCE = 20
SETTLE = 0.6  # seconds for a server to finish with the sockets that have come or gone


class Server(Protocol):
    async def deal(self, starts: list[Start]) -> list[Table]: ...


@dataclass(frozen=True)
class Round:
    latencies: list[float]
    seconds: float
    client_seconds: float  # of processor time


def rate(rounds: list[Round]) -> float:
    return statistics.median(len(each.latencies) / each.seconds for each in rounds)


def latency(rounds: list[Round]) -> float:
    return statistics.median(statistics.median(each.latencies) for each in rounds)


def by_turns(sides: Sequence[T], number: int) -> Iterator[T]:
    """The sides in round `number`'s order, so that none always goes first."""
    return (sides[(number + step) % len(sides)] for step in range(len(sides)))


async def for_each(items: Iterable[T], work: Callable[[T], Awaitable[object]]) -> None:
    """Work through the items, a few at a time."""
    remaining = iter(items)

    async def worker() -> None:
        for item in remaining:
            await work(item)

    async with asyncio.TaskGroup() as group:
        for _ in range(AT_ONCE):
            group.create_task(worker())


@asynccontextmanager
async def seated(tables: list[Table]) -> AsyncIterator[None]:
    """Open every socket of these tables."""
    async with AsyncExitStack() as stack:
        await for_each(tables, stack.enter_async_context)
        await asyncio.sleep(SETTLE)
        yield


async def flat_out(tables: list[Table], actions: int) -> Round:
    """Each table makes its next action as soon as its last is answered and seen by all."""
    began, spent = time.perf_counter(), time.process_time()
    played = await asyncio.gather(*(table.play(actions) for table in tables))
    latencies = [seconds for table in played for seconds in table]
    return Round(latencies, time.perf_counter() - began, time.process_time() - spent)


async def race(
    servers: dict[str, Server], *, tables: int, actions: int, rounds: int
) -> dict[str, list[Round]]:
    """Play the same games on each server, `actions` a table in each round, after a round to warm
    up. Dealing and connecting are not timed."""
    taken: dict[str, list[Round]] = {name: [] for name in servers}
    numbers = range(rounds + 1)
    rounds_a_game = scripts.SHORTEST // actions
    for first in numbers[::rounds_a_game]:
        starts = [(script, 0) for script in scripts.ordinary(tables)]
        dealt = {name: await server.deal(starts) for name, server in servers.items()}
        async with seated([table for side in dealt.values() for table in side]):
            for number in numbers[first : first + rounds_a_game]:
                for name in by_turns(list(servers), number):
                    taken[name].append(await flat_out(dealt[name], actions))
                rates = ", ".join(f"{name} {rate(taken[name][-1:]):.0f}/s" for name in servers)
                label = f"round {number} of {rounds}" if number else "warming up"
                report.progress(f"{tables} at play, {label}: {rates}")
    return {name: side[1:] for name, side in taken.items()}
