"""Whom a player knows, for the ranking that they see first."""

from games.models import Block, Membership, Run, Seat
from zouave_site.accounts.models import User

LATEST = 200  # games and links: older ones are left out, to keep the list short


def known_to(user: User) -> set[int]:
    """Circle-mates, rivals, and both ends of a shared link, less anyone with a block either way."""
    circles = user.memberships.joined().values("circle")
    played = user.seats.on_record().filter(game__started_at__isnull=False)
    games = played.order_by("-pk").values("game")[:LATEST]
    followed = user.runs.exclude(challenge=None).order_by("-date")
    followers = Run.objects.filter(challenge__in=user.runs.exclude(share_token=None))
    known = {
        *Membership.objects.joined().filter(circle__in=circles).values_list("user", flat=True),
        *Seat.objects.filter(game__in=games).exclude(user=None).values_list("user", flat=True),
        *followed.values_list("challenge__user", flat=True)[:LATEST],
        *followers.order_by("-pk").values_list("user", flat=True)[:LATEST],
    }
    return known - Block.objects.avoided_by(user.pk) - {user.pk}
