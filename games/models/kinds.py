"""How the kinds of game differ. Other code asks a game's kind one of these questions, and never
which kind it is, so a new kind is an entry here and a line in `of`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING

from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from .daily import ends_everywhere

if TYPE_CHECKING:
    from .game import Game


NO_WAY_BACK = _(
    "You cannot come back. A stand-in plays your cards, and you finish behind everyone who stays."
)


@dataclass(frozen=True)
class Kind:
    # What is shown.
    page: str = "table/page.html"  # or a template that extends it
    cost_of_leaving: StrOrPromise = NO_WAY_BACK
    has_looks: bool = False  # a turn is veiled until its one look, and a person calls only in that
    hides_first_packs: bool = False
    allows_extra_time: bool = False  # unless the game is rated
    is_public_once_unsealed: bool = False  # and until then, even moderators cannot watch it

    # Time.
    has_clock: bool = True  # or the players seat a stand-in, and an idle game ends by itself
    is_slow: bool = True  # its turns send reminders, and lead on to the player's next game
    pauses_for_holidays: bool = True
    ends_at: Callable[["Game"], datetime | None] | None = None  # one deadline for the whole game

    # Company.
    counts_heads: bool = True  # or anyone can sit down until the host starts, even at a rematch
    has_screen: bool = False  # and so an `Evening`
    is_one_try: bool = False  # a player who leaves is not ranked, and cannot begin again
    is_counted: bool = True  # in its players' progress
    is_on_record: bool = True  # its result is among its players' wins and losses
    has_rematch: bool = True
    takes_cases: bool = True  # disputes, and reports of collusion

    # Bots.
    bots_play_at_once: bool = False
    bots_call_each_other: bool = True  # when no person is next who could
    bots_play_on_alone: bool = True  # or the game ends when its last person is out

    @property
    def ends_at_its_deadline(self) -> bool:
        return self.ends_at is not None


AT_LEISURE = Kind()
LIVE = Kind(is_slow=False, pauses_for_holidays=False)
IN_ONE_ROOM = replace(
    LIVE, has_clock=False, counts_heads=False, has_screen=True, page="rooms/page.html"
)
# Nobody sees the bots until a look, so they need not take their time. With first packs face up,
# most turns could be worked out beforehand.
AT_A_GLANCE = Kind(
    has_looks=True, hides_first_packs=True, allows_extra_time=True, bots_play_at_once=True
)
# Everyone must meet the same mistakes, and see no card that they did not meet.
DAILY_RUN = replace(
    AT_A_GLANCE,
    cost_of_leaving=_("It is your one try at this deal, and it will not be ranked."),
    is_public_once_unsealed=True,
    is_on_record=False,
    is_slow=False,
    pauses_for_holidays=False,
    ends_at=lambda game: ends_everywhere(game.daily_id) if game.daily_id else None,
    is_one_try=True,
    has_rematch=False,
    takes_cases=False,
    bots_call_each_other=False,
    bots_play_on_alone=False,
)
PRACTICE = replace(
    DAILY_RUN,
    cost_of_leaving=_("It is only practice. You can begin it again from your calendar."),
    is_public_once_unsealed=False,
    ends_at=None,
    is_one_try=False,
    is_counted=False,
)


# The games of some kinds, for a query. `test_every_kind` holds these to the entries above.
ON_RECORD = Q(game__daily=None)  # of seats
WITH_A_MOVABLE_DEADLINE = Q(daily=None) | Q(is_practice=True)
KEPT_BY_A_REMATCH = ("listed",)  # besides the settings that a circle has too


def of(game: "Game") -> Kind:
    if game.daily_id:
        return PRACTICE if game.is_practice else DAILY_RUN
    if game.is_live:
        return IN_ONE_ROOM if game.pace == "none" else LIVE
    return AT_A_GLANCE if game.glance else AT_LEISURE
