"""The profile of a keen player, against that of one with a few games."""

import random
import statistics
from collections.abc import AsyncIterator
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from benchmarks import load, report, scripts, seed, site
from benchmarks.report import Row, judged, ms
from games.models import Game, Seat
from games.players import counting, ratings

FEW, DAYS = 50, 700
AT_MOST = 1.3
WARM_UP = 5
VIEWERS = ("its owner", "their rival in every game", "another player")


async def measure(quick: bool) -> AsyncIterator[Row]:
    many = 200 if quick else 5000
    async with site.new_site() as built:
        report.progress(f"counting and rating {many + FEW:,} games")
        players = {games: await built.call(_build, games) for games in (FEW, many)}
        async with built.serve() as zouave:
            for viewer in VIEWERS:
                taken: dict[int, list[float]] = {games: [] for games in players}
                browsers = dict(
                    zip(
                        players, zouave.browsers([p[viewer] for p in players.values()]), strict=True
                    )
                )
                for number in range(WARM_UP + (10 if quick else 60)):
                    for games in load.by_turns(list(players), number):
                        address = players[games]["address"]
                        taken[games].append(await browsers[games].time_page(address, "<polyline"))
                for browser in browsers.values():
                    await browser.close()
                keen, few = (statistics.median(taken[games][WARM_UP:]) for games in (many, FEW))
                yield judged(
                    f"A profile with {many:,} games against {FEW}, for {viewer}",
                    f"{keen / few:.2f}x ({ms(keen)} against {ms(few)})",
                    f"at most {AT_MOST}x",
                    keen / few <= AT_MOST,
                )


def _build(count: int) -> dict[str, str]:
    """Two players of this many games. The site's own jobs count them and rate them."""
    dice, batch, users = random.Random(count), seed.Batch(), seed.accounts(2)
    stranger = seed.accounts(1)
    played = [scripts.play(dice, scripts.fallible, 28, 2) for _ in range(20)]
    for number in range(count):
        script, ago = dice.choice(played), timedelta(days=number * min(DAYS / count, 4))
        seated = dice.sample(users, 2)
        batch.add(script, len(script.actions), seated, timezone.now() - ago, listed=number % 2 == 0)
    batch.save()
    Seat.objects.filter(user__in=users).update(count_at=F("ended_at"))
    Game.objects.filter(host__in=users, listed=True).update(rated=Game.Rated.DUE)
    while ratings.update() or Seat.objects.exclude(count_at=None).exists():
        counting.count_due()
    keys = seed.sign_in([*users, *stranger])
    return {"address": users[0].get_absolute_url(), **dict(zip(VIEWERS, keys, strict=True))}
