"""Holidays, which pause a player's slow clocks. A turn's deadline always includes what is left
of its player's holiday, so the clock needs to know nothing about them."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Least
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game, Status
from games.table import publishing
from games.words import Refused
from zouave_site.accounts.models import User

from . import locks

ALLOWANCE = timedelta(days=21)  # a calendar year; a holiday counts in the year that it begins


def time_left(user: User) -> timedelta:
    this_year = user.holidays.filter(began_at__year=timezone.now().year)
    taken = sum((holiday.ends_at - holiday.began_at for holiday in this_year), timedelta())
    return ALLOWANCE - taken


def days_left(user: User) -> int:
    # Rounded up, since a holiday's last day can be a part of one.
    return math.ceil(time_left(user) / timedelta(days=1))


def begin(user: User, days: int) -> None:
    with _moving_deadlines(user) as now:
        if user.is_on_holiday:
            raise Refused(_("You are on holiday already."))
        if days > (left := days_left(user)):
            refusal = ngettext(
                "You have %(count)d day of holiday left this year.",
                "You have %(count)d days of holiday left this year.",
                left,
            )
            raise Refused(refusal % {"count": left})
        user.holiday_until = now + min(timedelta(days=days), time_left(user))
        user.holidays.create(began_at=now, ends_at=user.holiday_until)


def end(user: User) -> None:
    """Come back early, and keep the days that were not used."""
    with _moving_deadlines(user) as now:
        user.holidays.filter(ends_at__gt=now).update(ends_at=now)
        user.holiday_until = None


@contextmanager
def _moving_deadlines(user: User) -> Iterator[datetime]:
    """Move the player's deadlines by as much as the block changes their holiday."""
    with transaction.atomic():
        locks.lock_players([user])  # from now on no game of theirs can begin
        if user.deleted:
            raise Refused(_("This account has been deleted."))
        now = timezone.now()
        paused_until = max(user.holiday_until or now, now)
        yield now
        user.save(update_fields=["holiday_until"])

        playing = user.seats.filter(ended_at=None, game__status=Status.PLAYING)
        seats = [s for s in playing.select_related("game") if s.game.kind.pauses_for_holidays]
        awaiting = [seat.game_id for seat in seats if seat.is_awaited and seat.game.deadline]
        deadline = F("deadline") + ((user.holiday_until or now) - paused_until)
        # The clock puts off a due time that is too early.
        Game.objects.filter(pk__in=awaiting).update(
            deadline=deadline, due_at=Least("due_at", deadline)
        )
        publishing.redraw([seat.game_id for seat in seats])
        publishing.refresh_homes([user.pk])
