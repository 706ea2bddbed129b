"""The same page for someone with much and for someone with little, on one site. Each open match is
at a glance, against another rival. The two rivals have met in every game, over 700 days, and half
of their games are rated. A season is four rounds and a final, and each circle has begun its next.
The quickest of 30 visits; see `visits`."""

from collections.abc import AsyncIterator

from django.db import transaction

from benchmarks import seed, site
from benchmarks.report import Row, ratio_at_most
from benchmarks.visits import Page, side_by_side

Pages = dict[tuple[str, float], Page]  # by title and target


async def measure(quick: bool) -> AsyncIterator[Row]:
    cases = (
        (_matches, "open matches", 10 if quick else 100, 1),
        (_rivals, "games", 200 if quick else 5000, 50),
        (_circle, "seasons", 3 if quick else 50, 1),
    )
    async with site.new_site() as built:
        for build, things, many, few in cases:
            much, little = await built.call(build, many), await built.call(build, few)
            for (title, most), page in much.items():
                sides = [(built, page), (built, little[title, most])]
                seconds = (visit.seconds for visit in await side_by_side(sides, 5 if quick else 30))
                yield ratio_at_most(most, f"{title}, {many:,} {things} against {few}", *seconds)


@transaction.atomic
def _matches(count: int) -> Pages:
    player, *rivals = seed.accounts(1 + count)
    games = [seed.deal([player, rival], deal_count=3, **seed.GLANCE) for rival in rivals]
    seed.settle()
    key, table = seed.sign_in(player), games[0].get_absolute_url()
    a_deal = "|".join(deal.get_absolute_url() for deal in games[0].all_deals())
    return {
        ("A table's page", 1.3): Page(key, table, 'data-seat="0"'),
        ("The flow's next game", 1.3): Page(key, "/games/next/", a_deal),
        ("A table's way onward", 1.3): Page(key, f"{table}onward/", f'data-turns="{count}"'),
        ("Home", 2): Page(key, "/", a_deal),
    }


@transaction.atomic
def _rivals(count: int) -> Pages:
    users = seed.accounts(2)
    games = [seed.play(seed.deal(users, listed=number % 2 == 0)) for number in range(10)]
    for number in range(len(games), count):
        # Counting one in twenty fills every month that the profile reads, and saves a minute.
        uncounted = {"count_at": None} if number >= 50 and number % 20 else {}
        seed.copy(games[number % len(games)], days_ago=number * min(700 / count, 4), **uncounted)
    seed.settle(users[0])
    page = Page(seed.sign_in(users[1]), users[0].get_absolute_url(), 'id="between-us"')
    return {("A rival's profile", 1.3): page}


@transaction.atomic
def _circle(seasons: int) -> Pages:
    circle = seed.club(members := seed.accounts(100), seasons, length=4)
    seed.settle()
    page = Page(seed.sign_in(members[1]), circle.get_absolute_url(), f"Season {seasons + 1}")
    return {("The page of a circle of 100", 1.3): page}
