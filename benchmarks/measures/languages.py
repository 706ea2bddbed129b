"""A table whose four players have four languages, against one at which all read English."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from benchmarks import load, site
from benchmarks.report import Row, judged
from benchmarks.table import Table

AT_LEAST = 0.7


@dataclass(frozen=True)
class Speaking:
    server: site.Zouave
    languages: tuple[str, ...]  # by seat

    async def deal(self, starts: list[load.Start]) -> list[Table]:
        tables = await self.server.deal(starts)
        for table in tables:
            for browser, language in zip(table.browsers, self.languages, strict=True):
                browser.session.headers["Accept-Language"] = language
                await browser.time_page(f"/games/{table.game_id}/", f'<html lang="{language}"')
        return tables


async def measure(quick: bool) -> AsyncIterator[Row]:
    async with site.running() as first, site.running() as second:
        sides: dict[str, load.Server] = {
            "four": Speaking(first, ("en", "fr", "de", "es")),
            "one": Speaking(second, ("en",) * 4),
        }
        taken = await load.race(sides, tables=1, actions=75, rounds=1 if quick else 9)
    four, one = load.rate(taken["four"]), load.rate(taken["one"])
    yield judged(
        "Actions a second with four languages at a table, against one",
        f"{four / one:.2f}x ({four:.0f}/s against {one:.0f}/s)",
        f"at least {AT_LEAST}x",
        four / one >= AT_LEAST,
    )
