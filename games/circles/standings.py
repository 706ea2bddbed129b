"""A circle's month: who beat the greatest share of their rivals."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction

from django.db.models import Count, F, Q, Sum

from games.models import Circle, Seat
from zouave_site.accounts.models import User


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


def month_after(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1)


def month_before(month: date) -> date:
    return (month - timedelta(days=1)).replace(day=1)


def of_month(circle: Circle, month: date, members: list[User]) -> list[Standing]:
    """`month` is its first day. A game counts in the month, in UTC, in which it ended."""
    start, end = (datetime.combine(day, time(), UTC) for day in (month, month_after(month)))
    games = circle.games.filter(ended_at__gte=start, ended_at__lt=end)
    seats = Seat.objects.filter(game__in=games, place__isnull=False).order_by()
    totals = seats.values_list("user").annotate(
        beaten=Sum(F("game__seat_count") - F("place")),
        rivals=Sum(F("game__seat_count") - 1),
        games=Count("pk"),
        wins=Count("pk", filter=Q(place=1)),
    )
    by_id = {member.pk: member for member in members}
    rows = [
        (by_id[user_id], Fraction(beaten, rivals), games, wins)
        for user_id, beaten, rivals, games, wins in totals
        if user_id in by_id
    ]
    rows.sort(key=lambda row: (-row[1], -row[2], row[0].name_key))
    shares = [share for _, share, *_ in rows]
    return [Standing(shares.index(row[1]) + 1, *row) for row in rows]
