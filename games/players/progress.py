"""What a player's months add up to."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.rules.referee import Mistake
from zouave_site.accounts.models import User

from .figures import Figure, Figures, of_result

MONTHS_SHOWN = 6
MIN_DEALS = 3  # in a month, for its figures to be shown

RESULTS = (
    *(Figure.GAMES, Figure.WINS, Figure.LAST),
    *(Figure.RIGHT_CALLS, Figure.FALSE_CALLS, Figure.TIMES_CAUGHT),
)


@dataclass(frozen=True)
class Weakness:
    mistake: Mistake
    name: StrOrPromise
    lesson: str  # its slug


WEAKNESSES = (
    Weakness(Mistake.NEGLECTED_TABLE, _("Overlooking the table"), "table-first"),
    Weakness(Mistake.NEGLECTED_SIDE, _("Overlooking another's pack"), "anothers-pack"),
    Weakness(Mistake.WRONG_SIDE, _("Passing over the first to the left"), "first-to-the-left"),
    Weakness(Mistake.MISFIT, _("Placing a card that does not fit"), "raise-the-table"),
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
        cards = self.figures[Figure.CARDS]
        return _percent(cards - sum(self.figures[mistake] for mistake in Mistake), cards)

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
    def month_in_hand(self) -> Month | None:
        """The latest month of play, if it has too few deals to be shown."""
        played = [month for month in self._months if month.deals]
        return played[-1] if played and played[-1].deals < MIN_DEALS else None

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


def export(user: User) -> list[dict[str, object]]:
    months = user.months.order_by("month")
    return [{"month": f"{each.month:%Y-%m}", **each.figures} for each in months if each.figures]


def _percent(part: int, whole: int) -> int | None:
    # Rounded down, so that only a faultless month has 100.
    return 100 * part // whole if whole else None
