"""How busy the site has been in the last month."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Game, Seat
from zouave_site.accounts.models import User

DAYS = 30
MAX_NEWCOMERS = 1000
DAY = timedelta(days=1)

Rows = QuerySet[User] | QuerySet[Game]


@dataclass(frozen=True)
class Chart:
    title: str
    counts: dict[date, int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def most(self) -> int:
        return max(self.counts.values())


def charts() -> list[Chart]:
    """New players and games by day. Guests' are counted once and taken off, which keeps the daily
    counts on an index."""
    guests = User.objects.filter(is_guest=True)
    games = Game.objects.filter(deal_number=1)  # a match is one
    new_guests = _in_one_pass(guests, "date_joined")
    their_games = _in_one_pass(games.filter(host__in=guests), "started_at")
    return [
        Chart("New players", _by_day(User.objects.all(), "date_joined", less=new_guests)),
        Chart("Games begun", _by_day(games, "started_at", less=their_games)),
        Chart("New guests, still without a name", new_guests),
        Chart("Their games", their_games),
    ]


def second_games() -> dict[str, int]:
    """Of the month's newest players: how many there are, and have played in one game, and two."""
    new = User.objects.filter(date_joined__gte=_start(_days()[0]), is_guest=False)
    newest = new.order_by("-date_joined")
    played = Seat.objects.filter(user=OuterRef("pk"), has_played=True).order_by()
    games = played.annotate(first_deal=Coalesce("game__match", "game")).values("first_deal")
    players = User.objects.filter(pk__in=newest.values("pk")[:MAX_NEWCOMERS])
    # Each stops at the first seat that answers it, however many games a player has had.
    found = players.annotate(one=Subquery(games[:1])).values_list(
        "one", Exists(games.exclude(first_deal=OuterRef("one")))
    )
    first, second = sum(bool(one) for one, _ in found), sum(more for _, more in found)
    return {"joined": len(found), "first": first, "second": second}


def _by_day(rows: Rows, field: str, *, less: dict[date, int]) -> dict[date, int]:
    # A query for each day stays on the index. Grouping by date would convert every row.
    return {day: rows.filter(_on(day, field)).count() - less.get(day, 0) for day in _days()}


def _in_one_pass(rows: Rows, field: str) -> dict[date, int]:
    counts = rows.aggregate(**{str(day): Count("pk", filter=_on(day, field)) for day in _days()})
    return {date.fromisoformat(day): count for day, count in counts.items()}


def _on(day: date, field: str) -> Q:
    return Q(**{f"{field}__gte": _start(day), f"{field}__lt": _start(day + DAY)})


def _days() -> list[date]:
    return [timezone.localdate() - DAY * ago for ago in reversed(range(DAYS))]


def _start(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
