"""The `frame` that every table's template is given, a lesson's and a replay's too.

A `SafeString` here is HTML that is already drawn, and usually shared by all viewers."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.safestring import SafeString

from .engine import NOTHING
from .felt import Felt


@dataclass(frozen=True, slots=True)
class ShownLook:
    """A veiled turn, for the one player who is looking at it."""

    version: int
    placements: SafeString
    # The rest are a timed look's.
    seconds: float = 0
    scenes: SafeString = NOTHING
    began_at: datetime | None = None  # unless only the page times it, as in a lesson


@dataclass(kw_only=True)
class Frame:
    """What `table/base.jinja` draws. A template that extends it may be given a subclass."""

    felt: Felt
    prompt: str
    may_call: bool = False
    asks_before_calling: bool = False
    allowance: str = ""  # of false calls
    count: SafeString = NOTHING  # for the viewer's card in hand
    lift_at: datetime | None = None  # a lift must wait until then, to leave time for calls
    call_scenes: SafeString = NOTHING  # the playback of a call that has just been made

    @property
    def shown(self) -> int:
        """The version that the cards show."""
        return self.felt.view.version

    @property
    def fills_window(self) -> bool:
        # An ending is an ordinary page again.
        return self.felt.view.turn is not None

    @property
    def awaits_viewer(self) -> bool:
        return self.felt.is_their_turn
