"""Blocks. `talk` keeps a blocked player's words away, and `lobby` keeps the two from one table."""

from games import lobby
from games.circles import members
from games.models import Block
from games.rules import Refused
from zouave_site.accounts.models import User


def block(user: User, other: User) -> None:
    if user == other:
        raise Refused("You cannot block yourself.")
    Block.objects.get_or_create(blocker=user, blocked=other)
    for guest, host in ((user, other), (other, user)):
        lobby.withdraw_invitations(guest, from_tables_of=host)
        members.withdraw_invitations(guest, from_circles_of=host)


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()
