"""How runs compare, and streaks."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import QuerySet, Value
from django.utils.translation import gettext as _

from games.models import Run
from zouave_site.accounts.models import User

LEADERS = 20
DAY = timedelta(days=1)


@dataclass(frozen=True)
class Ranked:
    rank: int
    run: Run

    @property
    def came(self) -> str:
        """The player's place in their own game."""
        return {1: _("1st"), 2: _("2nd"), 3: _("3rd")}[self.run.place or 0]


@dataclass(frozen=True)
class Ranking:
    usual: list[Ranked]
    with_extra_time: list[Ranked]

    @property
    def lists(self) -> list[tuple[str, list[Ranked]]]:
        titled = (("", self.usual), (_("With extra time"), self.with_extra_time))
        return [(title, ranked) for title, ranked in titled if ranked]


def of_everyone(day: date) -> Ranking:
    usual, extra = (_peers(day, extra_time) for extra_time in (False, True))
    return Ranking(_ranked(_best_first(usual)[:LEADERS]), _ranked(_best_first(extra)[:LEADERS]))


def among(user_ids: Iterable[int], day: date) -> Ranking:
    # Sorted here, or the database would walk the whole day's ranking to find these few.
    found = Run.objects.filter(user__in=user_ids, date=day).select_related("user")
    runs = sorted((run for run in found if run.is_finished), key=lambda run: run.score or 0)
    return Ranking(
        _ranked(run for run in runs if not run.extra_time),
        _ranked(run for run in runs if run.extra_time),
    )


def rank_of(run: Run) -> int:
    return _peers(run.date, run.extra_time).filter(score__lt=run.score).count() + 1


def streak(user: User, day: date) -> int:
    """How many dates in a row have a finished run, ending on this date or the day before."""
    dates = user.runs.finished().filter(date__lte=day).order_by("-date")
    count, expected = 0, (day, day - DAY)
    for finished in dates.values_list("date", flat=True).iterator(chunk_size=100):
        if finished not in expected:
            break
        count, expected = count + 1, (finished - DAY, finished - DAY)
    return count


def _peers(day: date, extra_time: bool) -> QuerySet[Run]:
    # SQLite uses the index only if the boolean is wrapped in `Value`.
    runs = Run.objects.finished().filter(date=day, extra_time=Value(extra_time))
    return runs.filter(began_as_guest=Value(False))


def _best_first(runs: QuerySet[Run]) -> QuerySet[Run]:
    return runs.select_related("user").order_by("score")


def _ranked(best_first: Iterable[Run]) -> list[Ranked]:
    """Ties share a rank."""
    ranked: list[Ranked] = []
    for position, run in enumerate(best_first, 1):
        is_tie = ranked and ranked[-1].run.score == run.score
        ranked.append(Ranked(ranked[-1].rank if is_tie else position, run))
    return ranked
