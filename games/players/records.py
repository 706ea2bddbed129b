"""A player's results against another."""

from django.db.models import Count, F, OuterRef, Q, Subquery

from games.models import Seat
from zouave_site.accounts.models import User


def head_to_head(player: User, rival: User) -> dict[str, int]:
    """How often each finished before the other."""
    rivals_place = Seat.objects.filter(game=OuterRef("game"), user=rival).values("final_place")
    return (
        player.seats.with_a_result()
        .annotate(rivals_place=Subquery(rivals_place))
        .aggregate(
            ahead=Count("pk", filter=Q(final_place__lt=F("rivals_place"))),
            behind=Count("pk", filter=Q(final_place__gt=F("rivals_place"))),
        )
    )
