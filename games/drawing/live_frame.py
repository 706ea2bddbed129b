"""What `table/live.jinja` may use, beyond what every `Frame` has. `begun` fills it in."""

import zlib
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.utils.safestring import SafeString

from games.models import Dispute

from .answers import ShownAnswer
from .deals import Tab
from .ending import Ending
from .parts import Frame, Link, Page, ShownLook


@dataclass(frozen=True, slots=True)
class News:
    """The sentences under the felt. Each may be empty."""

    warning: str  # what missing this turn would cost
    setback: str  # what running out of time has done
    is_costly: bool  # or it only let a look stand
    cases: list[Dispute]  # that have just been opened or closed
    new_host: str
    verdict: str  # of the last call
    dispute: str  # the address, if the viewer can dispute that call
    answer: ShownAnswer | None  # to the last look


@dataclass(frozen=True, slots=True)
class StandIn:
    """The offer to seat one for the player whom a game with no clock is waiting for."""

    name: str
    missed_at: datetime
    allowed_at: datetime


@dataclass(frozen=True, kw_only=True)
class LiveFrame(Frame):
    game_id: str
    page: Page
    tabs: list[Tab]  # if it is a deal of a match
    veiled_from: int | None  # the version that the cards show, while a turn is veiled
    is_live: bool
    clock: SafeString
    progress: SafeString  # of a run, for its player
    news: News
    log: SafeString
    is_in: bool  # the viewer has a seat, and is neither out nor gone
    look: ShownLook | None
    ending: Ending | None
    disputes: list[Link]  # for calls that Zouaved the viewer, the latest first
    warm_up: str  # its address, for a player whose first timed card is to come
    may_watch: bool  # a veiled turn
    beat: float  # seconds between one look and the next, or 0 if each takes a tap
    stand_in: StandIn | None
    may_hurry: bool  # the bots
    may_return: bool  # to a seat that a stand-in has
    onward: Literal["step", "aside", ""]  # how the way to their next game is offered

    @property
    def tab(self) -> Tab | None:
        return next((tab for tab in self.tabs if tab.is_current), None)

    @property
    def other_deals(self) -> str:
        """Changes when what the page says of them round the table does."""
        others = [tab for tab in self.tabs if not tab.is_current]
        return str(zlib.crc32(repr(others).encode()))

    @property
    def veiled(self) -> bool:
        return self.veiled_from is not None

    @property
    def shown(self) -> int:
        return super().shown if self.veiled_from is None else self.veiled_from

    @property
    def awaits_viewer(self) -> bool:
        return super().awaits_viewer or self.may_watch
