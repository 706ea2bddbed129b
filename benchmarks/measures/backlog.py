"""A player taps ten times a second at one table, and two unwatched bots play at another, while the
site works through something large. The account's matches are at a glance, against bots."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from datetime import timedelta
from itertools import pairwise

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from benchmarks import load, seed
from benchmarks.client import browser, post
from benchmarks.load import Zouave
from benchmarks.report import Row, judged, ms
from games.daily import runs
from games.lobby import dealing
from games.models import Game, Move, Seat, Strength
from games.play import writer
from games.play.bots import BEAT
from games.play.table import Table

PASSWORD = "madder-and-navy"
SLOWEST = 1  # second
TAP_EVERY = 0.1


async def measure(quick: bool) -> AsyncIterator[Row]:
    many, hundred = (100, 10) if quick else (2000, 100)
    cases = {
        f"{many:,} runs expire": (_begin_runs, many, _expire),
        f"an account with {hundred} matches is deleted": (_begin_matches, hundred, _delete),
        f"a circle of {hundred} is dealt three deals": (_make_circle, hundred, _deal),
    }
    for what, (prepare, count, job) in cases.items():
        async with load.running() as zouave:
            await load.warm_up(zouave)
            prepared = await zouave.site.call(prepare, count)
            tap, bot, took = await _watch(zouave, job(zouave, *prepared))
        title = f"The slowest tap and the latest bot, while {what}"
        figure = f"{ms(tap)} and {ms(bot)}, over {took:.1f} s"
        yield judged(title, figure, f"under {SLOWEST} s", max(tap, bot) < SLOWEST)


async def _watch(zouave: Zouave, job: Awaitable[None]) -> tuple[float, float, float]:
    """The slowest tap, the most that a bot was late, and how long the job took. Any reply but the
    table, such as a 503, fails the measure."""
    game_id, key, bots_game = await zouave.site.call(_bystanders)
    began, taps, working = time.perf_counter(), [], asyncio.ensure_future(job)
    async with browser(zouave.port, key) as tapper:
        while not working.done():
            sent = time.perf_counter()
            # With no look to end, this takes the table's lock and draws it, and can be repeated.
            await post(tapper, f"/games/{game_id}/act/", {"do": "stand", "version": 0})
            taps.append(time.perf_counter() - sent)
            await asyncio.sleep(TAP_EVERY)
    await working
    took = time.perf_counter() - began
    await asyncio.sleep(2 * BEAT.seconds)  # for a bot that fell due as the job ended
    return max(taps), await zouave.site.call(_most_late, bots_game), took


async def _expire(zouave: Zouave) -> None:
    await zouave.site.call(_expire_runs)
    await _until_over(zouave, daily__isnull=False)


async def _delete(zouave: Zouave, user_id: int, key: str) -> None:
    async with browser(zouave.port, key) as leaver:
        await post(leaver, "/accounts/delete/", {"password": PASSWORD}, htmx=False)
    await _until_over(zouave, host=user_id)


async def _deal(zouave: Zouave, address: str, key: str) -> None:
    async with browser(zouave.port, key) as organiser:
        await post(organiser, f"{address}deal/", {}, htmx=False)
    assert await zouave.site.call(_count_running, {"circle__isnull": False})


async def _until_over(zouave: Zouave, **which: object) -> None:
    while await zouave.site.call(_count_running, which):
        await asyncio.sleep(0.5)


def _bystanders() -> tuple[str, str, str]:
    """A table to tap at, with its player's session, and one at which bots play on by themselves."""
    tapper, leaver = seed.accounts(2)
    game = _against_bots(Game(host=tapper, deck_size=28))
    bots_game = _against_bots(Game(host=leaver, deck_size=52))
    writer.submit(bots_game.pk, leaver.pk, {"do": "leave"}, 0)
    return game.pk, seed.sign_in(tapper), bots_game.pk


def _against_bots(game: Game) -> Game:
    bots = [Seat.for_bot(number, Strength.CORPORAL) for number in range(2)]
    return dealing.open_dealt(game, [Seat(user=game.host), *bots])


def _most_late(game_id: str) -> float:
    """Nobody watches these bots, so each move is due a beat after the last."""
    assert Table.read(game_id).is_playing
    times = [*Move.objects.filter(game=game_id).values_list("at", flat=True), timezone.now()]
    return max(later - earlier - BEAT for earlier, later in pairwise(times)).total_seconds()


def _begin_runs(count: int) -> tuple[()]:
    for user in seed.accounts(count):
        runs.begin_or_resume(user)
    return ()


def _expire_runs() -> None:
    noon = timezone.now() - timedelta(seconds=1)
    Game.objects.filter(daily__isnull=False).update(deadline=noon, due_at=noon)


def _begin_matches(count: int) -> tuple[int, str]:
    [user] = seed.accounts(1)
    user.password = make_password(PASSWORD)
    user.save()
    for _ in range(count):
        _against_bots(Game(host=user, deck_size=28, deal_count=3, glance=True, snap=5))
    return user.pk, seed.sign_in(user)


def _make_circle(count: int) -> tuple[str, str]:
    circle = seed.circle(seed.accounts(count), deal_count=3)
    return circle.get_absolute_url(), seed.sign_in(circle.organiser)


def _count_running(which: dict[str, object]) -> int:
    return Game.objects.filter(ended_at=None, **which).count()
