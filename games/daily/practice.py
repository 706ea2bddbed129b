"""Practice: a private game at a deal that has ended everywhere. It counts for nothing."""

from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games import lobby, words
from games.access import rate_limits
from games.models import DailyDeal, Game
from games.models.daily import first_open_date
from games.words import Refused
from zouave_site.accounts.models import User

from . import deals


def may_practise(day: date) -> bool:
    return day < first_open_date() and DailyDeal.objects.filter(date=day).exists()


def under_way(user: User) -> QuerySet[Game]:
    playing = user.seats.filter(ended_at=None).values("game")
    return Game.objects.filter(pk__in=playing, is_practice=True).order_by("daily")


@transaction.atomic
def begin_or_resume(user: User, day: date) -> Game:
    if not may_practise(day):
        refusal = _("Nobody played on %(date)s, so it has no deal to practise.")
        raise Refused(refusal % {"date": words.day_and_month(day)})
    User.objects.lock(user)
    if game := under_way(user).filter(daily=day).first():
        return game
    lobby.require_room_for_a_table(user)
    rate_limits.NEW_TABLES.spend(user.pk)
    return deals.open_game(DailyDeal.objects.get(date=day), user, is_practice=True)
