"""A bot and a player at one table, while the site works through something large."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import timedelta
from itertools import pairwise

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from benchmarks import load, seed, site
from benchmarks.browser import Browser
from benchmarks.report import Row, judged, ms
from games.daily import runs
from games.lobby import dealing
from games.models import Circle, Game, Membership, Move, Seat, Strength
from games.play import writer
from games.play.bots import BEAT
from games.play.table import Table

PASSWORD = "madder-and-navy"
SLOWEST = 1  # second
TAP_EVERY = 0.1
GIVE_UP_AFTER = 300

Job = Callable[[], Awaitable[object]]


async def measure(quick: bool) -> AsyncIterator[Row]:
    many, hundred = (100, 10) if quick else (2000, 100)
    cases = {
        f"{many:,} runs expire": (_expiry, many),
        f"an account with {hundred} matches is deleted": (_deletion, hundred),
        f"a circle of {hundred} is dealt three deals": (_round, hundred),
    }
    for what, (prepare, count) in cases.items():
        async with site.running() as zouave:
            await load.race({"Zouave": zouave}, tables=1, actions=2, rounds=0)
            job = await prepare(zouave, count)
            tap, bot, took = await _watch(zouave, job)
        yield judged(f"While {what}: the slowest tap", ms(tap), "under 1 s", tap < SLOWEST)
        yield judged(f"While {what}: the latest bot", ms(bot), "under 1 s", bot < SLOWEST)
        yield Row(f"While {what}: all of it", f"{took:.1f} s")


async def _watch(zouave: site.Zouave, job: Job) -> tuple[float, float, float]:
    """The slowest tap, the most that a bot was late, and how long the job took. Any reply but the
    table, such as a 503, fails the measure."""
    game_id, key, bots_game = await zouave.site.call(_bystanders)
    [browser] = zouave.browsers([key])
    began, taps = time.perf_counter(), []
    working = asyncio.ensure_future(asyncio.wait_for(job(), GIVE_UP_AFTER))
    while not working.done():
        sent = time.perf_counter()
        # With no look to end, this takes the table's lock and draws it, and can be repeated.
        await browser.post(f"/games/{game_id}/act/", {"do": "stand", "version": 0})
        taps.append(time.perf_counter() - sent)
        await asyncio.sleep(TAP_EVERY)
    await working
    took = time.perf_counter() - began
    await browser.close()
    await asyncio.sleep(2 * BEAT.seconds)  # for a bot that fell due as the job ended
    return max(taps), await zouave.site.call(_most_late, bots_game), took


async def _expiry(zouave: site.Zouave, count: int) -> Job:
    await zouave.site.call(_begin_runs, count)

    async def job() -> None:
        await zouave.site.call(_expire_runs)
        await _until_over(zouave, daily__isnull=False)

    return job


async def _deletion(zouave: site.Zouave, count: int) -> Job:
    user_id, key = await zouave.site.call(_begin_matches, count)

    async def job() -> None:
        await _submit(zouave.browsers([key])[0], "/accounts/delete/", password=PASSWORD)
        await _until_over(zouave, host=user_id)

    return job


async def _round(zouave: site.Zouave, count: int) -> Job:
    address, key = await zouave.site.call(_make_circle, count)

    async def job() -> None:
        await _submit(zouave.browsers([key])[0], f"{address}deal/")
        assert await zouave.site.call(_count_running, {"circle__isnull": False})

    return job


async def _submit(browser: Browser, path: str, **form: str) -> None:
    await browser.submit(path, **form)
    await browser.close()


async def _until_over(zouave: site.Zouave, **which: object) -> None:
    while await zouave.site.call(_count_running, which):
        await asyncio.sleep(0.5)


def _bystanders() -> tuple[str, str, str]:
    """A table to tap at, with its player's session, and one at which bots play on by themselves."""
    tapper, leaver = seed.accounts(2)
    game = _against_bots(Game(host=tapper, deck_size=28))
    bots_game = _against_bots(Game(host=leaver, deck_size=52))
    writer.submit(bots_game.pk, leaver.pk, {"do": "leave"}, 0)
    return game.pk, *seed.sign_in([tapper]), bots_game.pk


def _against_bots(game: Game) -> Game:
    bots = [Seat.for_bot(number, Strength.CORPORAL) for number in range(2)]
    return dealing.open_dealt(game, [Seat(user=game.host), *bots])


def _most_late(game_id: str) -> float:
    """Nobody watches these bots, so each move is due a beat after the last."""
    assert Table.read(game_id).is_playing
    times = [*Move.objects.filter(game=game_id).values_list("at", flat=True), timezone.now()]
    return max(later - earlier - BEAT for earlier, later in pairwise(times)).total_seconds()


def _begin_runs(count: int) -> None:
    for user in seed.accounts(count):
        runs.begin_or_resume(user)


def _expire_runs() -> None:
    noon = timezone.now() - timedelta(seconds=1)
    Game.objects.filter(daily__isnull=False).update(deadline=noon, due_at=noon)


def _begin_matches(count: int) -> tuple[int, str]:
    [user] = seed.accounts(1)
    user.password = make_password(PASSWORD)
    user.save()
    for _ in range(count):
        _against_bots(Game(host=user, deck_size=28, deal_count=3, glance=True, snap=5))
    return user.pk, *seed.sign_in([user])


@transaction.atomic
def _make_circle(count: int) -> tuple[str, str]:
    members = seed.accounts(count)
    circle = Circle.objects.create(name="A club", organiser=members[0], deal_count=3)
    Membership.objects.bulk_create(Membership(circle=circle, user=user) for user in members)
    return circle.get_absolute_url(), *seed.sign_in(members[:1])


def _count_running(which: dict[str, object]) -> int:
    return Game.objects.filter(ended_at=None, **which).count()
