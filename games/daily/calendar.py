"""A month of one player's daily results."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date

from django.db.models import Min
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import DailyDeal, Run
from games.models.daily import DAY, first_open_date
from zouave_site.accounts.models import User

from . import summaries


@dataclass(frozen=True)
class Day:
    date: date
    run: Run | None
    is_open: bool
    can_be_played: bool  # as a run, or as a practice

    @property
    def state(self) -> str:
        """A class for the stylesheet."""
        if self.run and self.run.is_finished:
            return "faulty" if self.run.faults else "faultless"
        if self.is_open and not (self.run and self.run.game.ended_at):
            return "open"
        return "unplayed"

    @property
    def told(self) -> str:
        if self.run and self.run.is_finished:
            return summaries.summary(self.run)
        if self.state == "open":
            return _("Play")
        return _("Not finished") if self.run else _("Not played")


@dataclass(frozen=True)
class Month:
    first: date
    weeks: list[list[Day | None]]
    weekdays: list[date]  # any week's, in the order of the columns
    earlier: date | None
    later: date | None

    @property
    def summary(self) -> str:
        runs = [day.run for week in self.weeks for day in week if day and day.run]
        finished = [run for run in runs if run.is_finished]
        if faultless := sum(not run.faults for run in finished):
            words = ngettext(
                "%(count)d deal finished, %(faultless)d without a fault",
                "%(count)d deals finished, %(faultless)d without a fault",
                len(finished),
            )
        else:
            words = ngettext("%(count)d deal finished", "%(count)d deals finished", len(finished))
        return words % {"count": len(finished), "faultless": faultless} if finished else ""


def month_of(user: User, asked: date | None) -> Month:
    """The month of a date, or the nearest to it that has or can have a deal."""
    last = max(
        filter(None, (user.today, *user.runs.order_by("-date").values_list("date", flat=True)[:1]))
    )
    first_open = first_open_date()
    earliest = min(
        DailyDeal.objects.aggregate(at=Min("date"))["at"] or first_open, first_open, last
    )
    first = min(max(asked or last, earliest), last).replace(day=1)
    # Django counts a week's days from Sunday, and Python from Monday.
    weeks = Calendar((get_format("FIRST_DAY_OF_WEEK") - 1) % 7).monthdatescalendar(
        first.year, first.month
    )
    span = (weeks[0][0], weeks[-1][-1])
    runs = {run.date: run for run in user.runs.filter(date__range=span).select_related("game")}
    stored = set(DailyDeal.objects.filter(date__range=span).values_list("date", flat=True))

    def day(at: date) -> Day | None:
        is_open = first_open <= at <= user.today or (at in runs and at >= first_open)
        can_be_played = is_open or (at in stored and at < first_open)
        return Day(at, runs.get(at), is_open, can_be_played) if at.month == first.month else None

    following = (first + 31 * DAY).replace(day=1)
    return Month(
        first=first,
        weeks=[[day(at) for at in week] for week in weeks],
        weekdays=weeks[0],
        earlier=first - DAY if earliest < first else None,
        later=following if following <= last else None,
    )
