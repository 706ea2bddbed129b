"""How busy the site has been in the last month."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.utils import timezone

from games.models import Game, Seat
from zouave_site.accounts.models import User

DAYS = 30
MAX_NEWCOMERS = 1000
DAY = timedelta(days=1)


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
    return [
        Chart("New players", _by_day(User.objects.all(), "date_joined")),
        Chart("Games begun", _by_day(Game.objects.all(), "started_at")),
    ]


def second_games() -> dict[str, int]:
    """Of the month's newest players: how many there are, and have been dealt one game, and two."""
    newest = User.objects.filter(date_joined__gte=_start(_days()[0])).order_by("-date_joined")
    dealt = Seat.objects.filter(user=OuterRef("pk"), number__isnull=False).order_by().values("pk")
    return User.objects.filter(pk__in=newest.values("pk")[:MAX_NEWCOMERS]).aggregate(
        joined=Count("pk"), first=Count(Subquery(dealt[:1])), second=Count(Subquery(dealt[1:2]))
    )


def _by_day(rows: QuerySet[User] | QuerySet[Game], field: str) -> dict[date, int]:
    """A query for each day stays on the index. Grouping by date would convert every row."""
    return {
        day: rows.filter(
            **{f"{field}__gte": _start(day), f"{field}__lt": _start(day + DAY)}
        ).count()
        for day in _days()
    }


def _days() -> list[date]:
    return [timezone.localdate() - DAY * ago for ago in reversed(range(DAYS))]


def _start(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
