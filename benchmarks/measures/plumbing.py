"""What each piece of our own plumbing gains over the stock part that it stands in for."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

from benchmarks import load, site
from benchmarks.report import Row, judged, ms

from .idle import open_tabs

MIN_GAIN = 1.1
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
        if piece == "gc settings":
            ours, stock = (max(max(r.latencies) for r in side) for side in taken.values())
            gain, figure = stock / ours, f"the slowest action {ms(ours)} against {ms(stock)}"
        else:
            ours, stock = map(load.rate, taken.values())
            gain, figure = ours / stock, f"{ours:.0f}/s against {stock:.0f}/s"
        title = f"Our {piece}, against stock, with {tabs:,} idle tabs"
        yield judged(title, f"{gain:.2f}x ({figure})", f"at least {MIN_GAIN}x", gain >= MIN_GAIN)
