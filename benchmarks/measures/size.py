"""The same requests, on a site with a long past and on a young one."""

import statistics
import timeit
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

from django.utils import timezone

from benchmarks import community, load, report, scripts, seed, site
from benchmarks.browser import Browser, Failure
from benchmarks.report import Row, judged, ms, ratio_at_most
from benchmarks.table import Table
from games.models import Game
from games.play import clock

HEALTH = "The admin's front page"
HELD = {
    "Home page": 1.10,
    "A circle's page": 1.04,
    "Today's ranking": 1.07,
    "An action": 0.95,
    "Leaderboard": 1.04,
    "Dispute queue": 1.04,
    "A clock tick, nothing due": 1.03,
    "A clock tick, one turn run out": 1.00,
}
WARM_UP = 5
IDLE_TICKS = 20

Timings = dict[str, list[float]]


async def measure(quick: bool) -> AsyncIterator[Row]:
    small, big = (200, 2000) if quick else (1000, 100_000)
    rounds = WARM_UP + (10 if quick else 60)
    taken: dict[int, Timings] = {small: defaultdict(list), big: defaultdict(list)}
    async with site.new_site() as young, site.new_site() as old:
        sites, keys = {small: young, big: old}, {}
        for games, each in sites.items():
            report.progress(f"building a site of {games:,} games")
            keys[games] = await each.call(community.build, games)

        report.progress("timing pages and actions")
        starts = [(script, 0) for script in scripts.ordinary(1 + rounds)]
        async with AsyncExitStack() as stack:
            visits = {}
            for games, each in sites.items():
                zouave = await stack.enter_async_context(each.serve())
                browsers = zouave.browsers([keys[games].player, keys[games].moderator])
                for browser in browsers:
                    stack.push_async_callback(browser.close)
                (table,) = await zouave.deal(starts[:1])
                await stack.enter_async_context(load.seated([table]))
                visits[games] = (*browsers, table, keys[games].circle_address)
            for number in range(rounds):
                for games in load.by_turns(list(sites), number):
                    await _visit(*visits[games], taken[games])

        # With the servers stopped, or their own clocks would get there first.
        report.progress("timing the clock")
        spare = {games: await each.call(seed.tables, starts[1:]) for games, each in sites.items()}
        for number in range(rounds):
            for games in load.by_turns(list(sites), number):
                game_id, _ = spare[games][number]
                idle, busy = await sites[games].call(_time_ticks, game_id)
                taken[games]["A clock tick, nothing due"].append(idle)
                taken[games]["A clock tick, one turn run out"].append(busy)

    health = statistics.median(taken[big].pop(HEALTH)[WARM_UP:])
    yield judged(f"{HEALTH}, {big:,} games", ms(health), "under 100 ms", health < 0.1)
    for what in taken[big]:
        medians = (statistics.median(taken[games][what][WARM_UP:]) for games in (big, small))
        yield ratio_at_most(HELD[what], f"{what}, {big:,} games against {small:,}", *medians)


async def _visit(
    player: Browser, moderator: Browser, table: Table, circle: str, taken: Timings
) -> None:
    taken["Home page"].append(await player.time_page("/", "/games/"))
    taken["A circle's page"].append(await player.time_page(circle, "Points"))
    taken["Today's ranking"].append(await player.time_page("/today/", "Your rank is"))
    taken[HEALTH].append(await moderator.time_page("/admin/", "Free disk"))
    taken["An action"] += await table.play(1)
    taken["Leaderboard"].append(await player.time_page("/leaderboard/", "/players/"))
    queue = f"{community.OPEN_CASES} cases"
    taken["Dispute queue"].append(await moderator.time_page("/admin/games/dispute/", queue))


def _time_ticks(game_id: str) -> tuple[float, float]:
    """The seconds of a tick with nothing to do, and of one in which this game's turn runs out."""
    idle = statistics.median(timeit.repeat(clock.tick, number=1, repeat=IDLE_TICKS))
    game, now = Game.objects.filter(pk=game_id), timezone.now()
    game.update(deadline=now, due_at=now)
    busy = timeit.timeit(clock.tick, number=1)
    if not game.get().version:
        raise Failure("the clock left a turn that had run out")
    return idle, busy
