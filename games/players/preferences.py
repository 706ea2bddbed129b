"""A player's own settings, and what follows when one changes."""

from django.db import transaction

from games.daily import notices
from games.models import Game
from games.notices import reach
from zouave_site.accounts.models import ExtraTime, User


@transaction.atomic
def change(user: User, **fields: object) -> None:
    """Save a player's preferences. A blank `time_zone` goes back to following their browser."""
    if "time_zone" in fields:
        fields["chose_time_zone"] = bool(fields["time_zone"])
        fields["time_zone"] = fields["time_zone"] or user.time_zone
    games = Game.objects.filter(pk__in=user.seats.filter(ended_at=None).values("game")).lock()
    for name, value in fields.items():
        setattr(user, name, value)
    user.save(update_fields=fields)
    games.revise()  # so that open pages redraw the seat
    if user.extra_time != ExtraTime.NONE:
        user.runs.filter(game__in=games).update(extra_time=True)
    if "time_zone" in fields:
        retime_notices(user)


def retime_notices(user: User, **kwargs: object) -> None:
    reach.time_afresh(user.notices.all())
    if notices.is_wanted(user):
        notices.choose(user, wanted=True)
