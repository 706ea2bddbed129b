"""Blocks. `talk` keeps a blocked player's words away, and `lobby` keeps the two from one table."""

from operator import attrgetter

from django.db import transaction
from django.utils.translation import gettext as _

from games.circles import members
from games.lobby import seating
from games.models import Block, Game
from games.models.game import GameQuerySet
from games.words import Refused
from zouave_site.accounts.models import User


def block(user: User, other: User) -> None:
    if user == other:
        raise Refused(_("You cannot block yourself."))
    _record(user, other)
    for invitee, host in ((user, other), (other, user)):
        seating.withdraw_invitations(invitee, from_tables_of=host)
        members.withdraw_invitations(invitee, from_circles_of=host)


@transaction.atomic
def unblock(user: User, other: User) -> None:
    _shared_games(user, other).lock().revise()
    user.blocks.filter(blocked=other).delete()


@transaction.atomic
def _record(user: User, other: User) -> None:
    """Store a block. A rematch is asked for under its game's lock, and an invitation under its
    host's. So each either sees the block, or is there to be withdrawn."""
    _shared_games(user, other).lock().revise()
    for player in sorted((user, other), key=attrgetter("pk")):
        User.objects.lock(player)
    if user.deleted or other.deleted:
        raise Refused(_("That account has been deleted."))
    Block.objects.get_or_create(blocker=user, blocked=other)


def _shared_games(user: User, other: User) -> GameQuerySet:
    """The games that both sat in, whose endings offer a rematch only while there is no block."""
    return Game.objects.filter(seats__user=user).filter(seats__user=other)
