"""What each piece of our own plumbing gains over the stock part that it stands in for."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

from benchmarks import load, site
from benchmarks.report import Row, ms, ratio_at_least

from .idle import open_tabs

HELD = {"handler": 1.35, "layer": 1.80, "dispatch": 1.14}
# The idle tabs that each piece is for.
TABS = {"handler": 0, "layer": 1000, "dispatch": 8000, "gc settings": 4000}


async def measure(quick: bool) -> AsyncIterator[Row]:
    for piece, tabs in TABS.items():
        async with AsyncExitStack() as stack:
            other = await stack.enter_async_context(site.new_site(BENCH_WITHOUT=piece))
            servers = {
                "ours": await stack.enter_async_context(site.running()),
                "stock": await stack.enter_async_context(other.serve("benchmarks.without")),
            }
            for server in servers.values() if tabs else ():
                await open_tabs(server, tabs // 20 if quick else tabs, stack)
            taken = await load.race(servers, tables=20, actions=10, rounds=1 if quick else 9)
        title = f"Our {piece}, against stock, with {tabs:,} idle tabs"
        if piece in HELD:
            yield ratio_at_least(HELD[piece], title, *map(load.rate, taken.values()))
        else:
            ours, stock = (max(max(r.latencies) for r in side) for side in taken.values())
            yield Row(title, f"the slowest action {ms(ours)} against {ms(stock)}")
