"""Where a chart's marks go, in the whole units of its SVG."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.models import Rating

from .progress import Month

MIN_RATED_GAMES = 3

# Both kinds of chart leave room above for a figure, and below for a label.
TOP, BOTTOM = 20, 110
BARS_ACROSS = 260
LINE_FROM, LINE_TO = 44, 316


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
class Bars:
    title: str
    bars: list[Bar]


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


def by_month(months: Sequence[Month]) -> list[Bars]:
    seconds = [month.seconds for month in months]
    return [
        _bars(_("Mistakes caught"), months, [month.caught for month in months], 100, percent),
        _bars(_("Cards placed rightly"), months, [m.placed_rightly for m in months], 100, percent),
        _bars(_("Seconds a card"), months, seconds, max(filter(None, seconds), default=1), decimal),
    ]


def rows(
    months: Sequence[Month], charts: Sequence[Bars]
) -> list[tuple[Month, list[tuple[str, str]]]]:
    """The charts' own figures as a table, with the latest month first."""
    columns = [[(chart.title, bar.figure) for bar in chart.bars] for chart in charts]
    return [(month, figures) for month, *figures in zip(months, *columns, strict=True)][::-1]


def of_rating(rating: Rating | None) -> Curve | None:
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


def percent(value: float) -> str:
    return _("%(percent)d%%") % {"percent": value}


def decimal(value: float) -> str:
    return number_format(value, decimal_pos=1)


def _bars(
    title: str,
    months: Sequence[Month],
    values: Sequence[float | None],
    most: float,
    show: Callable[[float], str],
) -> Bars:
    bars = [
        Bar(
            month=month.first,
            figure="\N{EN DASH}" if value is None else show(value),
            middle=BARS_ACROSS * (2 * number + 1) // (2 * len(months)),
            top=BOTTOM - round((BOTTOM - TOP) * (value or 0) / most),
        )
        for number, (month, value) in enumerate(zip(months, values, strict=True))
    ]
    return Bars(title, bars)
