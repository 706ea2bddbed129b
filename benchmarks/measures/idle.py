"""What open tabs cost: a server that holds thousands, against one that holds none."""

import asyncio
import gc
import itertools
import resource
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

from aiohttp import ClientWebSocketResponse as Socket

from benchmarks import load, report, scripts, site
from benchmarks.browser import Browser, next_text
from benchmarks.report import Row, judged, ratio_at_least, skipped

MAX_KB = 50
SPARE_FILES = 500
MOVES_MADE = 40
VISIBLE_ONE_IN = 10
PING_EVERY, PING_EVERY_HIDDEN = 15, 120  # seconds, as in static/js/socket.js


async def measure(quick: bool) -> AsyncIterator[Row]:
    count = 200 if quick else 10_000
    title = f"Actions a second with {count:,} idle sockets, against none"
    if resource.getrlimit(resource.RLIMIT_NOFILE)[0] < count + SPARE_FILES:
        yield skipped(title, f"`ulimit -Hn` is under {count + SPARE_FILES}")
        return

    async with site.running() as full, site.running() as empty, AsyncExitStack() as stack:
        servers: dict[str, load.Server] = {"full": full, "empty": empty}
        await open_tabs(full, count, stack)
        # Or this process would stop now and then to look through every tab's objects.
        gc.freeze()
        stack.callback(gc.unfreeze)
        taken = await load.race(servers, tables=20, actions=15, rounds=1 if quick else 19)
        # Both have played the same games, so the difference is the sockets and their tables.
        each = (full.resident_bytes() - empty.resident_bytes()) / count / 1000

    yield ratio_at_least(0.86, title, _overall_rate(taken["full"]), _overall_rate(taken["empty"]))
    yield judged(
        f"Memory an idle socket, at {count:,}",
        f"{each:.1f} KB",
        f"at most {MAX_KB} KB",
        each <= MAX_KB,
    )


async def open_tabs(zouave: site.Zouave, count: int, stack: AsyncExitStack) -> None:
    """Four tabs in five are players' at running games, and the fifth is a home page."""
    tables = await zouave.deal([(script, MOVES_MADE) for script in scripts.ordinary(count // 5)])
    tabs = [(b, f"/ws/games/{table.game_id}/") for table in tables for b in table.browsers]
    tabs += [(browser, "/ws/home/") for browser in await zouave.visitors(count - len(tabs))]
    for browser, _ in tabs:
        stack.push_async_callback(browser.close)
    opened = itertools.count(1)

    async def open_tab(tab: tuple[Browser, str]) -> None:
        browser, path = tab
        socket = await browser.socket(path)
        await next_text(socket)
        number = next(opened)
        hidden = number % VISIBLE_ONE_IN != 0
        if hidden:
            await socket.send_str("hidden")
        every = PING_EVERY_HIDDEN if hidden else PING_EVERY
        stack.push_async_callback(socket.close)
        stack.callback(asyncio.create_task(_listen(socket)).cancel)
        stack.callback(asyncio.create_task(_ping(socket, every, number / count)).cancel)
        if number % (count // 5) == 0:
            report.progress(f"{number:,} sockets open")

    await load.for_each(tabs, open_tab)


async def _listen(socket: Socket) -> None:
    async for _ in socket:  # reading is what answers the server's own pings
        pass
    report.trouble(f"an idle socket was closed with {socket.close_code}")


async def _ping(socket: Socket, every: float, phase: float) -> None:
    await asyncio.sleep(every * phase)
    while not socket.closed:
        await socket.send_str("ping")
        await asyncio.sleep(every)


def _overall_rate(rounds: list[load.Round]) -> float:
    """Idle sockets cost in bursts, every few seconds, which a median of rounds would hide."""
    return sum(len(each.latencies) for each in rounds) / sum(each.seconds for each in rounds)
