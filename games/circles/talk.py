"""A circle's talk, which outlives its games."""

from django.utils.translation import gettext as _

from games import talk
from games.access import rate_limits
from games.models import Circle
from games.models.talk import Remark
from games.words import Refused
from zouave_site.accounts.models import User

from . import members


def say(circle: Circle, user: User, said: Remark | str) -> None:
    rate_limits.MESSAGES.spend(user.pk)
    with members.editing(circle):
        if not circle.memberships.joined().filter(user=user).exists():
            raise Refused(_("Only a circle's members can talk there."))
        circle.messages.create(author=user, **talk.as_stored(said))
