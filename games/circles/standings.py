"""A circle's month: who beat the greatest share of their rivals."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction

from django.db.models import Case, Count, Q, Sum, When

from games.models import Circle, Fate, Seat
from zouave_site.accounts.models import User

MONTHS_OF_CHAMPIONS = 6  # on one page; an earlier month's page has those before it

Totals = tuple[User, Fraction, int, int]  # with their share, games and wins


@dataclass(frozen=True)
class Standing:
    rank: int
    user: User
    share: Fraction
    games: int
    wins: int

    @property
    def percent(self) -> int:
        return round(self.share * 100)


@dataclass(frozen=True)
class Champions:
    month: date
    users: list[User]  # several, if they tied


def month_after(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1)


def month_before(month: date) -> date:
    return (month - timedelta(days=1)).replace(day=1)


def of_month(circle: Circle, month: date, members: list[User]) -> list[Standing]:
    """The standings of the month that begins on this day, from the games that ended in it (UTC)."""
    return _of_months(circle, [month], members)[0]


def champions_before(circle: Circle, month: date, members: list[User]) -> list[Champions]:
    """Who tops each of the months just before this one, the latest first. Nothing is stored, so
    they always agree with the standings. A month in which no member beat anyone has none."""
    months: list[date] = []
    while len(months) < MONTHS_OF_CHAMPIONS and month > circle.created_at.date():
        months.append(month := month_before(month))
    found = (
        Champions(month, [row.user for row in rows if row.rank == 1 and row.share])
        for month, rows in zip(months, _of_months(circle, months, members), strict=True)
    )
    return [champions for champions in found if champions.users]


def _of_months(circle: Circle, months: list[date], members: list[User]) -> list[list[Standing]]:
    """The standings of consecutive months, the latest first, in one query."""
    if not months:
        return []
    starts = [datetime.combine(month, time(), UTC) for month in months]
    end = datetime.combine(month_after(months[0]), time(), UTC)
    games = circle.games.filter(ended_at__gte=starts[-1], ended_at__lt=end)
    seats = Seat.objects.with_a_result().filter(game__in=games).order_by()
    which = Case(*(When(game__ended_at__gte=start, then=n) for n, start in enumerate(starts)))
    totals = seats.values_list(which, "user").annotate(
        beaten=Sum("points"),
        rivals=Sum("most_points"),
        games=Count("pk"),
        wins=Count("pk", filter=Q(fate=Fate.WON)),
    )
    by_id = {member.pk: member for member in members}
    results: list[list[Totals]] = [[] for _ in months]
    for number, user_id, beaten, rivals, played, wins in totals:
        if user_id in by_id:
            results[number].append((by_id[user_id], Fraction(beaten, rivals), played, wins))
    return [_ranked(rows) for rows in results]


def _ranked(rows: list[Totals]) -> list[Standing]:
    rows = sorted(rows, key=lambda row: (-row[1], -row[2], row[0].name_key))
    shares = [share for _, share, *_ in rows]
    return [Standing(shares.index(row[1]) + 1, *row) for row in rows]
