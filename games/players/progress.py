"""What a player's months add up to, and where their charts' marks go in the SVG."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from games.daily.summaries import Record
from games.models import Rating
from games.play.figures import Figure, Figures, of_result, placed_rightly
from games.rules.referee import Mistake
from zouave_site.accounts.models import User

MONTHS_SHOWN = 6
NO_FIGURE = "\N{EN DASH}"
MIN_DEALS = 3  # in a month, for its figures to be shown

RESULTS = {
    Figure.GAMES: gettext_lazy("Games"),
    Figure.WINS: pgettext_lazy("number of games", "Won"),
    Figure.LAST: pgettext_lazy("number of games", "Zouaved"),
    Figure.RIGHT_CALLS: gettext_lazy("Right calls"),
    Figure.FALSE_CALLS: gettext_lazy("False calls"),
    Figure.TIMES_CAUGHT: gettext_lazy("Times caught"),
}
MIN_RATED_GAMES = 3

# Both kinds of chart leave room above for a figure, and below for a label.
TOP, BOTTOM = 20, 110
BARS_ACROSS = 260
LINE_FROM, LINE_TO = 44, 316


@dataclass(frozen=True)
class Weakness:
    mistake: Mistake
    name: StrOrPromise
    lesson: str  # its slug


WEAKNESSES = (
    Weakness(Mistake.NEGLECTED_TABLE, gettext_lazy("Overlooking the table"), "table-first"),
    Weakness(Mistake.NEGLECTED_SIDE, gettext_lazy("Overlooking another's pack"), "anothers-pack"),
    Weakness(
        Mistake.WRONG_SIDE, gettext_lazy("Passing over the first to the left"), "first-to-the-left"
    ),
    Weakness(Mistake.MISFIT, gettext_lazy("Placing a card that does not fit"), "raise-the-table"),
)


@dataclass(frozen=True)
class Month:
    """A player's month. A figure is None if there was nothing to measure."""

    first: date
    figures: Figures

    @property
    def deals(self) -> int:
        return self.figures[Figure.PLAYED]

    @property
    def caught(self) -> int | None:
        return _percent(self.figures[Figure.CAUGHT], self.figures[Figure.MET])

    @property
    def placed_rightly(self) -> int | None:
        return _percent(placed_rightly(self.figures), self.figures[Figure.CARDS])

    @property
    def seconds(self) -> float | None:
        cards = self.figures[Figure.CARDS_TIMED]
        return round(self.figures[Figure.MILLISECONDS] / cards / 1000, 1) if cards else None

    @property
    def weakness(self) -> Weakness | None:
        commonest = max(WEAKNESSES, key=lambda each: self.figures[each.mistake])
        return commonest if self.figures[commonest.mistake] else None

    @property
    def weakness_count(self) -> int:
        return self.figures[self.weakness.mistake] if self.weakness else 0


class Report:
    def __init__(self, player: User) -> None:
        self.player = player
        self._months = [Month(m.month, Counter(m.figures)) for m in player.months.order_by("month")]

    @property
    def months(self) -> list[Month]:
        """The latest that have enough deals, the earliest first."""
        return [month for month in self._months if month.deals >= MIN_DEALS][-MONTHS_SHOWN:]

    @property
    def last_with_a_mistake(self) -> Month | None:
        return next((month for month in reversed(self._months) if month.weakness), None)

    def totals(self) -> dict[str, int]:
        """A player's results. Games that wait to be counted are read from their seats."""
        totals = sum((month.figures for month in self._months), Figures())
        for seat in self.player.seats.filter(count_at__isnull=False).select_related("game"):
            totals.update(of_result(seat))
            totals.subtract(seat.counted or {})
        return {name: totals[name] for name in RESULTS}


def stats(report: Report, rating: Rating | None, daily: Record) -> list[tuple[str, int]]:
    """The figures at the head of a profile, with their labels. A nought is left out."""
    totals = report.totals()
    counts = [(_("Streak"), daily.streak), (_("Daily deals"), daily.finished)]
    counts += [(str(label), totals[name]) for name, label in RESULTS.items()]
    shown = [(label, count) for label, count in counts if count]
    if rating is None:
        return shown
    return [
        (_("Rating, provisional") if rating.provisional else _("Rating"), rating.points),
        *shown,
    ]


def export(user: User) -> list[dict[str, object]]:
    months = user.months.order_by("month")
    return [{"month": f"{each.month:%Y-%m}", **each.figures} for each in months if each.figures]


def _percent(part: int, whole: int) -> int | None:
    # Rounded down, so that only a faultless month has 100.
    return 100 * part // whole if whole else None


@dataclass(frozen=True)
class Bar:
    month: date
    figure: str
    middle: int
    top: int

    @property
    def height(self) -> int:
        return BOTTOM - self.top


@dataclass(frozen=True)
class Point:
    games: int
    day: date
    points: int
    x: int
    y: int


@dataclass(frozen=True)
class Curve:
    points: list[Point]
    lowest: int
    highest: int


def month_charts(months: Sequence[Month]) -> dict[str, list[Bar]]:
    """The charts that have anything to show, by their titles."""
    caught, placed = [m.caught for m in months], [m.placed_rightly for m in months]
    seconds = [m.seconds for m in months]
    slowest = max(filter(None, seconds), default=1)
    charts = {
        _("Mistakes caught"): _bars(months, caught, 100, _as_percent),
        _("Cards placed rightly"): _bars(months, placed, 100, _as_percent),
        _("Seconds a card"): _bars(months, seconds, slowest, _as_decimal),
    }
    return {name: bars for name, bars in charts.items() if any(b.figure != NO_FIGURE for b in bars)}


def month_rows(
    months: Sequence[Month], charts: dict[str, list[Bar]]
) -> list[tuple[Month, list[tuple[str, str]]]]:
    """The charts' own figures as a table, with the latest month first."""
    columns = [[(title, bar.figure) for bar in bars] for title, bars in charts.items()]
    return [(month, figures) for month, *figures in zip(months, *columns, strict=True)][::-1]


def rating_chart(rating: Rating | None) -> Curve | None:
    """A rating game by game, since a player may have ten in one day and none for a month."""
    if rating is None or len(rating.history) < MIN_RATED_GAMES:
        return None
    lowest, highest = (pick(points for *_, points in rating.history) for pick in (min, max))
    marks = []
    for games, day, points in rating.history:
        x = LINE_FROM + (LINE_TO - LINE_FROM) * (games - 1) // (rating.games - 1)
        y = BOTTOM - (BOTTOM - TOP) * (points - lowest) // max(highest - lowest, 1)
        marks.append(Point(games, date.fromisoformat(day), points, x, y))
    return Curve(marks, lowest, highest)


def _as_percent(value: float) -> str:
    return _("%(percent)d%%") % {"percent": value}


def _as_decimal(value: float) -> str:
    return number_format(value, decimal_pos=1)


def _bars(
    months: Sequence[Month],
    values: Sequence[float | None],
    most: float,
    show: Callable[[float], str],
) -> list[Bar]:
    return [
        Bar(
            month=month.first,
            figure=NO_FIGURE if value is None else show(value),
            middle=BARS_ACROSS * (2 * number + 1) // (2 * len(months)),
            top=BOTTOM - round((BOTTOM - TOP) * (value or 0) / most),
        )
        for number, (month, value) in enumerate(zip(months, values, strict=True))
    ]
