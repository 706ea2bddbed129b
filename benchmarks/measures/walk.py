"""Every named address in the URL resolver, opened by a visitor, a guest, a player, their rival, a
moderator and the host, at five kinds of table. One site has about 800 games, and the other ten
times as much of everything (see `community`). The quickest of three visits, or of ten new ones
if those grow by 1.15 times; see `visits`.

A page's growth is that of its time, divided by that of its bytes if it shows more. An address that
nobody can open is an error, unless it only takes a POST or is in `NO_PAGE`."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from itertools import product

from django.urls import URLResolver, get_resolver, reverse

from benchmarks import community, report, site
from benchmarks.report import Row, judged, ms
from benchmarks.visits import Page, Visit, side_by_side, visit

LISTED = 8
AT_MOST, SUSPECT = 1.3, 1.15
# These need a mailed key or a running clock, or only ask for a sign-in, or are closed to everyone.
NO_PAGE = re.compile(
    "unsubscribe|healthz|account_confirm_.*_code|admin:(login|autocomplete|.*_(add|delete))"
)


async def measure(quick: bool) -> AsyncIterator[Row]:
    async with site.new_site() as small, site.new_site() as large:
        scale = 1 if quick else 5
        built = small.call(community.build, scale), large.call(community.build, scale * 10)
        few, many = (_pages(*each) for each in await asyncio.gather(*built))
        report.progress(f"walking {len(few)} pages")
        taken: dict[str, list[Visit]] = {}
        unopened = {name for name, _ in few if not NO_PAGE.fullmatch(name)}
        for (name, label), page in few.items():
            first = await small.call(visit, page)
            is_refused = first.status >= 400 or re.search("login|signup", first.leads_to)
            if first.status == 405 or not is_refused:
                unopened.discard(name)
            if not is_refused:
                sides = [(small, page), (large, many[name, label])]
                visits = await side_by_side(sides, 1 if quick else 3)
                if _growth(visits) > SUSPECT:
                    visits = await side_by_side(sides, 3 if quick else 10)
                taken[f"{name}, {label}"] = visits
    if unopened:
        report.trouble(f"nobody could open {', '.join(sorted(unopened))}")
    worst = max(map(_growth, taken.values()))
    title = f"The fastest growing of {len(taken)} pages, on a site ten times the size"
    yield judged(title, f"{worst:.2f}x", f"at most {AT_MOST}x", worst <= AT_MOST)
    for what, by in (("Growing", _growth), ("Slow", lambda sides: sides[1].seconds)):
        ranked = sorted(taken.items(), key=lambda each: by(each[1]))
        worst_of_each = {sides[0].view_name: (by(sides), label, sides) for label, sides in ranked}
        for _, label, (a, b) in sorted(worst_of_each.values(), reverse=True)[:LISTED]:
            yield Row(
                f"{what}: {label}",
                f"{_growth([a, b]):.2f}x ({ms(a.seconds)} to {ms(b.seconds)}, {a.size // 1000} to "
                f"{b.size // 1000} KB, {a.steps} to {b.steps} thousand of SQLite's steps)",
            )


def _growth(sides: list[Visit]) -> float:
    small, large = sides
    return large.seconds / small.seconds / max(1, large.size / (small.size or 1))


def _pages(keys: dict[str, str], values: dict[str, object]) -> dict[tuple[str, str], Page]:
    """By the address's name, and who opens it how."""
    pages = {}
    for name, blanks in _addresses(get_resolver()):
        model = name.removeprefix("admin:").rpartition("_")[0]  # whose row an admin's page shows
        own = values | values.get(f"at {name}", {}) | {"object_id": values.get(model)}
        tables = values["tables"] if "game_id" in blanks else {"": None}
        for role, table, query in product(keys, tables, dict.fromkeys(["", own.get("?", "")])):
            path = reverse(name, args=[(own | {"game_id": tables[table]})[b] for b in blanks])
            label = ", ".join(filter(None, (role, table, query.partition("=")[0])))
            pages[name, label] = Page(keys[role], f"{path}?{query}")
    return pages


def _addresses(resolver: URLResolver, prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    """Each address's name, with those of the values in it."""
    for each in resolver.url_patterns:
        blanks = list(each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            within = _addresses(each, f"{each.namespace}:" if each.namespace else prefix)
            yield from ((name, blanks + more) for name, more in within)
        elif each.name:
            yield prefix + each.name, blanks
