"""Zouave, the floor and the peer, playing the same games flat out."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

from benchmarks import load, site
from benchmarks.floor import driver as floor
from benchmarks.peer import driver as peer
from benchmarks.processes import Unavailable
from benchmarks.report import Row, ms, ratio_at_least, skipped

LATENCY = "Median action to last viewer, against the peer"


async def measure(quick: bool) -> AsyncIterator[Row]:
    async with AsyncExitStack() as stack:
        servers: dict[str, load.Server] = {
            "Zouave": await stack.enter_async_context(site.running()),
            "floor": await stack.enter_async_context(floor.running()),
        }
        try:
            servers["peer"] = await stack.enter_async_context(peer.running())
        except Unavailable as why:
            yield skipped(LATENCY, str(why))
        one = await load.race(servers, tables=1, actions=75, rounds=1 if quick else 9)
        twenty = await load.race(servers, tables=20, actions=15, rounds=1 if quick else 5)

    for tables, taken in (("one table", one), ("twenty tables", twenty)):
        ours, floors = load.rate(taken["Zouave"]), load.rate(taken["floor"])
        yield ratio_at_least(0.85, f"Actions a second, {tables}, against the floor", ours, floors)
    if "peer" in servers:
        ours, peers = load.latency(one["Zouave"]), load.latency(one["peer"])
        yield Row(LATENCY, f"{ours / peers:.2f}x ({ms(ours)} against {ms(peers)})")
        rates = f"{load.rate(one['peer']):.0f}/s and {load.rate(twenty['peer']):.0f}/s"
        yield Row("The peer's actions a second, one table and twenty", rates)
    yield Row("The floor's median action to last viewer", ms(load.latency(one["floor"])))
    # Near 100%, the client would be measuring itself.
    shares = ", ".join(f"{name} {_client_share(side):.0%}" for name, side in twenty.items())
    yield Row("The client's use of a core, twenty tables", shares)


def _client_share(rounds: list[load.Round]) -> float:
    return sum(each.client_seconds for each in rounds) / sum(each.seconds for each in rounds)
