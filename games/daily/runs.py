"""Beginning a run, and scoring it when it ends."""

from typing import Any

from django.db import transaction

from games import lobby
from games.models import Game, Run
from games.models.daily import first_open_date
from games.rules.cards import read_cards
from games.state.table import Table
from zouave_site.accounts.models import ExtraTime, User

from . import deals, faults

MAX_SECONDS = 99_999


def current(user: User) -> Run | None:
    """Today's run or, for someone who has moved their clock back, their later one."""
    return user.runs.filter(date__gte=user.today).select_related("game").order_by("date").last()


def put_down(user: User) -> list[Run]:
    """Earlier dates' runs that can still be finished."""
    earlier = user.runs.filter(date__gte=first_open_date(), date__lt=user.today)
    return list(earlier.filter(game__ended_at=None))


def begin_or_resume(user: User) -> Run:
    if run := current(user):
        return run
    deal = deals.deal_for(user.today)  # which can take a moment, so no lock is held
    with transaction.atomic():
        User.objects.lock(user)
        if run := current(user):
            return run
        game = Game(host=user, daily=deal, **deals.SETUP)
        game = lobby.open_dealt(game, deals.seats_for(deal, user.pk), read_cards(deal.deck))
        extra_time = user.extra_time != ExtraTime.NONE
        return user.runs.create(date=deal.date, game=game, extra_time=extra_time)


def score_run(table: Table, **kwargs: Any) -> None:
    """A run that its player left, or let lapse, gets no score."""
    seat = table.seats[deals.PLAYER]
    if table.game.daily_id is None or seat.left or seat.place is None:
        return
    count = len(faults.faults(table))
    seconds = min(int(faults.thinking(table).total_seconds()), MAX_SECONDS)
    Run.objects.filter(game=table.game).update(
        faults=count, place=seat.place, seconds=seconds, score=score(count, seat.place, seconds)
    )


def score(fault_count: int, place: int, seconds: int) -> int:
    """One number that sorts as the three do, so that a rank is one count on an index."""
    return (fault_count * 10 + place) * (MAX_SECONDS + 1) + seconds
