"""The one choice that opens a table: over days, together now, or against bots."""

from dataclasses import dataclass, field, replace

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.models import Game, Pace

MAX_SEATS_FOR_SHORT_DECK = 4


@dataclass(frozen=True)
class Occasion:
    title: StrOrPromise
    blurb: StrOrPromise  # true whatever else is chosen
    seats: int = 2  # what the page offers first
    settles: dict[str, object] = field(default_factory=dict)  # fields that it does not ask about
    only_bots: bool = False  # in every seat but the host's

    def usual_deck_size(self, seats: int) -> int:
        """A slow game with the whole pack would last for months, and bots are for a quick one."""
        is_short = self.only_bots or "pace" not in self.settles
        if is_short and seats <= MAX_SEATS_FOR_SHORT_DECK:
            return Game.DeckSize.TO_SEVEN
        return Game.DeckSize.FULL


OCCASIONS = {
    "days": Occasion(_("Over days"), _("Each of you plays when it suits you.")),
    "now": Occasion(
        _("Together now"),
        _("A phone each, and a big screen if you have one."),
        settles={"pace": Pace.NONE, "glance": False, "deals": 1, "seats": None},
    ),
    "bots": Occasion(
        _("Against bots"),
        _("Nobody to wait for. The cards are dealt at once."),
        seats=3,
        settles={"pace": Pace.LIVE, "glance": False, "deals": 1, "listed": False, "bots": 0},
        only_bots=True,
    ),
}
# What "now" becomes with 30 seconds a turn, as it must where anyone can join.
NOW_WITH_A_CLOCK = replace(
    OCCASIONS["now"], settles={"pace": Pace.LIVE, "glance": False, "deals": 1}
)
