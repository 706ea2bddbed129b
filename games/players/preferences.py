"""A player's own settings, and what follows when one changes."""

from django.db import transaction

from games.models import Game
from games.notices import mornings, reach
from zouave_site.accounts.models import ExtraTime, User


@transaction.atomic
def change(user: User, **fields: object) -> None:
    games = Game.objects.filter(pk__in=user.seats.filter(ended_at=None).values("game")).lock()
    for name, value in fields.items():
        setattr(user, name, value)
    user.save(update_fields=fields)
    games.revise()  # so that open pages redraw the seat
    if user.extra_time != ExtraTime.NONE:
        user.runs.filter(game__in=games).update(extra_time=True)
    if "time_zone" in fields:
        reach.time_afresh(user.notices.all())
        mornings.choose(user, wanted=mornings.is_wanted(user))
