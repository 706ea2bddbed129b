"""Asking a player, once, whether they want to be told of their turns."""

from datetime import timedelta

from django.utils import timezone

from games.models import Seat
from games.notices import reach
from games.play.table import Table
from zouave_site.accounts.models import User

STANDS_FOR = timedelta(minutes=30)  # so that a reload does not lose the question


def is_due(table: Table, seat: Seat) -> bool:
    """Whether to ask once this player's turn at this table is over."""
    user = seat.user
    assert user
    if user.is_guest or (user.offer_ends_at and user.offer_ends_at <= timezone.now()):
        return False
    is_waited_for = table.is_playing and table.game.kind.is_slow and table.has_several_people
    if not is_waited_for or seat.left:
        return False
    has_chosen = user.inboxes.exists()
    return not has_chosen and not reach.reachable([user.pk])


def note_shown(user: User) -> None:
    asked = User.objects.filter(pk=user.pk, offer_ends_at=None)
    asked.update(offer_ends_at=timezone.now() + STANDS_FOR)


def note_taken_up(user: User) -> None:
    User.objects.filter(pk=user.pk).update(offer_ends_at=timezone.now())
