"""Two processes that share PostgreSQL and Redis, against one."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from dataclasses import replace

from django.db import connection

from benchmarks import load, services, site
from benchmarks.browser import Failure
from benchmarks.processes import Unavailable
from benchmarks.report import Row, skipped

TITLE = "Two processes on PostgreSQL and Redis"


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
        one = load.rate(rounds)
        figure = f"{two / one:.2f}x ({two:.0f}/s against {one:.0f}/s)"
        yield Row(f"{TITLE}, against {name}", figure, "report it")


def _vendor() -> str:
    return connection.vendor
