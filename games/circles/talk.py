"""A circle's talk, which outlives its games."""

from games.access import rate_limits
from games.models import Circle
from games.words import Refused
from zouave_site.accounts.models import User

from . import members


def say(circle: Circle, user: User, text: str) -> None:
    rate_limits.MESSAGES.spend(user.pk)
    with members.editing(circle):
        if not circle.memberships.joined().filter(user=user).exists():
            raise Refused("Only a circle's members can talk there.")
        circle.messages.create(author=user, text=text)
