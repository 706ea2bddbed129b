"""A player's results, alone and against another. Runs at today's deal are not among them."""

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Sum

from games.models import Seat
from zouave_site.accounts.models import User


def totals(player: User) -> dict[str, int]:
    return _placed(player).aggregate(
        games=Count("pk"),
        wins=Count("pk", filter=Q(place=1)),
        last=Count("pk", filter=Q(place=F("game__seat_count"))),
        **{n: Sum(n, default=0) for n in ("right_calls", "false_calls", "times_zouaved")},
    )


def head_to_head(player: User, rival: User) -> dict[str, int]:
    """How often each finished before the other."""
    rivals_place = Seat.objects.filter(game=OuterRef("game"), user=rival).values("place")
    return (
        _placed(player)
        .annotate(rivals_place=Subquery(rivals_place))
        .aggregate(
            ahead=Count("pk", filter=Q(place__lt=F("rivals_place"))),
            behind=Count("pk", filter=Q(place__gt=F("rivals_place"))),
        )
    )


def _placed(player: User) -> QuerySet[Seat]:
    return player.seats.on_record().filter(place__isnull=False)
