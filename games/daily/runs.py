"""Beginning a run at a date's deal, or a practice once that deal has ended everywhere."""

from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games import limits, words
from games.lobby import seating
from games.models import DailyDeal, Game, Run
from games.models.daily import DAY, first_open_date
from games.words import Refused
from zouave_site.accounts.models import ExtraTime, User

from . import deals


@dataclass(frozen=True)
class Unfinished:
    date: date
    run: Run | None  # a skipped date has none


def current(user: User) -> Run | None:
    """Today's run, or a later date's if the player began it in a time zone further east."""
    return user.runs.filter(date__gte=user.today).select_related("game").order_by("date").last()


def put_down(user: User) -> list[Unfinished]:
    """Earlier dates that are still open, which the player left unfinished or needs for a streak."""
    first, today = first_open_date(), user.today
    recent = user.runs.filter(date__gte=first - DAY).select_related("game")
    runs = {run.date: run for run in recent}
    found = []
    for ahead in range((max([today, *runs]) - first).days):
        day = first + DAY * ahead
        run, before = runs.get(day), runs.get(day - DAY)
        if run and not run.game.ended_at:
            found.append(Unfinished(day, run))
        elif not run and day <= today and before and before.is_finished:
            found.append(Unfinished(day, None))
    return found


def begin_or_resume(user: User, day: date | None = None) -> Run:
    """The run for a date that is open and has come for this player. By default, the current run."""
    if day and day < first_open_date():
        refusal = _("The deal of %(date)s has ended, and can no longer be played.")
        raise Refused(refusal % {"date": words.day_and_month(day)})
    if run := _begun(user, day):
        return run
    if day and day > user.today:
        refusal = _("It is not yet %(date)s in your time zone, so that deal has to wait.")
        raise Refused(refusal % {"date": words.day_and_month(day)})
    deal = deals.deal_for(day or user.today)  # which can take a moment, so no lock is held
    with transaction.atomic():
        User.objects.lock(user)
        if run := _begun(user, deal.date):
            return run
        game = deals.open_game(deal, user)
        extra_time = user.extra_time != ExtraTime.NONE
        return user.runs.create(
            date=deal.date, game=game, extra_time=extra_time, unranked=user.is_guest
        )


def _begun(user: User, day: date | None) -> Run | None:
    return user.runs.filter(date=day).select_related("game").first() if day else current(user)


def may_practise(day: date) -> bool:
    return day < first_open_date() and DailyDeal.objects.filter(date=day).exists()


def practices_under_way(user: User) -> QuerySet[Game]:
    playing = user.seats.filter(ended_at=None).values("game")
    return Game.objects.filter(pk__in=playing, is_practice=True).order_by("daily")


@transaction.atomic
def begin_or_resume_practice(user: User, day: date) -> Game:
    if not may_practise(day):
        refusal = _("Nobody played on %(date)s, so it has no deal to practise.")
        raise Refused(refusal % {"date": words.day_and_month(day)})
    User.objects.lock(user)
    if game := practices_under_way(user).filter(daily=day).first():
        return game
    seating.require_room_for_a_table(user)
    limits.NEW_TABLES.spend(user.pk)
    return deals.open_game(DailyDeal.objects.get(date=day), user, is_practice=True)
