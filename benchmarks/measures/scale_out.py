"""Two processes that share PostgreSQL and Redis, against one."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from dataclasses import replace

from django.db import connection

from benchmarks import load, services, site
from benchmarks.browser import Failure
from benchmarks.processes import Unavailable
from benchmarks.report import Row, ratio_at_least, skipped

TITLE = "Two processes on PostgreSQL and Redis"
HELD = {"one on the same": 0.87, "one on SQLite": 0.68}


async def measure(quick: bool) -> AsyncIterator[Row]:
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        try:
            redis, database = await enter(services.redis()), await enter(services.postgresql())
        except Unavailable as why:
            yield skipped(TITLE, str(why))
            return
        shared = await enter(site.new_site(DATABASE_URL=database, REDIS_URL=redis))
        if await shared.call(_vendor) != "postgresql":
            raise Failure("the site did not take DATABASE_URL")
        first, second = await enter(shared.serve()), await enter(shared.serve())
        servers: dict[str, load.Server] = {
            "two": replace(first, ports=first.ports + second.ports),
            "one on the same": first,  # the second stands by
            "one on SQLite": await enter(site.running()),
        }
        taken = await load.race(servers, tables=20, actions=15, rounds=1 if quick else 3)

    two = load.rate(taken.pop("two"))
    for name, rounds in taken.items():
        yield ratio_at_least(HELD[name], f"{TITLE}, against {name}", two, load.rate(rounds))


def _vendor() -> str:
    return connection.vendor
