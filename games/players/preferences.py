"""A player's own settings that show at their seats."""

from django.db import transaction
from django.db.models import F

from games.models import Game
from zouave_site.accounts.models import User


@transaction.atomic
def change(user: User, **fields: object) -> None:
    games = Game.objects.filter(pk__in=user.seats.filter(ended_at=None).values("game")).lock()
    User.objects.filter(pk=user.pk).update(**fields)
    games.update(revision=F("revision") + 1)  # so that open pages redraw the seat
