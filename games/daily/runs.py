"""Beginning a run, and scoring it when it ends."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games import words
from games.models import Run
from games.models.daily import DAY, first_open_date
from games.policy.thinking import thinking
from games.state.table import Table
from games.state.tally import faults
from games.words import Refused
from zouave_site.accounts.models import ExtraTime, User

from . import deals

MAX_SECONDS = 99_999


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


def score_run(table: Table, **kwargs: Any) -> None:
    """A run that its player left, or let lapse, gets no score."""
    seat = table.seats[deals.PLAYER]
    if not table.game.kind.is_one_try or seat.final_place is None:
        return
    count = len(faults(table.moment, deals.PLAYER))
    seconds = min(int(thinking(table).total_seconds()), MAX_SECONDS)
    place = seat.final_place
    Run.objects.filter(game=table.game).update(
        faults=count, place=place, seconds=seconds, score=score(count, place, seconds)
    )


def score(fault_count: int, place: int, seconds: int) -> int:
    """One number that sorts by faults, then place, then seconds, so that an index can rank runs."""
    return (fault_count * 10 + place) * (MAX_SECONDS + 1) + seconds
