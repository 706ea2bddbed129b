"""What the templates of `#table` may use. Each is given one `frame`, made of these parts.

A `SafeString` here is HTML that is already drawn, and usually shared by all viewers."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import Card, View

from .engine import the_card
from .sitters import MAX_SEATS_UNCROWDED, Sitter

NOTHING = SafeString("")


@dataclass(frozen=True, slots=True)
class Hand:
    """The place for the card that has been lifted."""

    card: Card | None
    holder: Sitter
    seats_to_left: int  # how far round from the bottom seat its holder sits
    mine: bool  # the viewer may lift or place now

    @property
    def label(self) -> str:
        assert self.card
        label = _("In your hand, %(card)s") if self.mine else _("In %(name)s's hand, %(card)s")
        return label % {"card": the_card(self.card), "name": self.holder}


@dataclass(frozen=True, slots=True)
class Felt:
    """The cards, laid out for the player at seat `viewer` or, with None, for a watcher."""

    view: View
    viewer: int | None
    others: SafeString  # their seats, going left
    table_piles: SafeString
    bottom_seat: SafeString
    hand: Hand
    motions: SafeString

    @property
    def is_crowded(self) -> bool:
        return len(self.view.seats) > MAX_SEATS_UNCROWDED

    @property
    def is_over(self) -> bool:
        return self.view.turn is None


@dataclass(frozen=True, slots=True)
class OpenTurn:
    """The placements that can still be called."""

    placer: str
    first: int  # the number of the first of them
    chips: SafeString
    placements: SafeString

    @property
    def began(self) -> int:
        """The version before its first card was lifted."""
        return self.first - 1


@dataclass(frozen=True, slots=True)
class TimedLook:
    began_at: datetime | None  # unless only the page times it, as in a lesson
    seconds: float
    scenes: SafeString

    @property
    def warning(self) -> str:
        count = int(self.seconds)
        sentence = ngettext("You have %(count)d second.", "You have %(count)d seconds.", count)
        return sentence % {"count": count}


@dataclass(frozen=True, slots=True)
class ShownLook:
    """A veiled turn, for the one player who is looking at it."""

    version: int
    placements: SafeString
    timed: TimedLook | None


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    address: str


@dataclass(frozen=True, slots=True)
class Page:
    """What scripts read from a real game's `#table`, to keep the page round it up to date."""

    revision: int
    talk_revision: int
    seating: str  # changes whenever the panels round the table must be fetched again
    title: str
    has_screen: bool  # which then makes the room's sounds


@dataclass(frozen=True, kw_only=True)
class Frame:
    """For `table/base.jinja`. A template that extends it is given a subclass."""

    felt: Felt
    prompt: str
    open_turn: OpenTurn | None = None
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
    def fills_screen(self) -> bool:
        """An ending is an ordinary page again."""
        return not self.felt.is_over

    @property
    def awaits_viewer(self) -> bool:
        return self.felt.hand.mine
