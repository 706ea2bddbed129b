"""The cards on the table, and who sits round it. Its parts are drawn once and shared by all
viewers, and an action changes few of them, so most come from the caches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games import words
from games.models import Seat
from games.play import looks
from games.play.table import Table
from games.rules import OWN, Card, Spot, View
from games.rules.events import Called, Event, HandedBack, Lifted, PutRight
from games.rules.referee import Placement, Tops, going_left
from games.rules.view import SeatView
from zouave_site.accounts import names
from zouave_site.accounts.models import ExtraTime

from .engine import cached, draw, draw_chip, the_card
from .piles import Marks, Offer, Pile, packs_of, pile_key, table_piles
from .placements import draw_placements

MAX_SEATS_UNCROWDED = 6


class Note(TextChoices):
    """What is written under a seat."""

    OUT = "out", pgettext_lazy("under a seat", "out")
    BOT = "bot", pgettext_lazy("under a seat", "bot")
    LEFT = "left", pgettext_lazy("has left the game", "left")
    STAND_IN = "stand_in", pgettext_lazy("under a seat", "stand-in")
    ON_HOLIDAY = "on_holiday", pgettext_lazy("under a seat", "on holiday")
    TRIPLE_TIME = "triple_time", pgettext_lazy("under a seat", "triple time")
    UNTIMED = "untimed", pgettext_lazy("under a seat", "untimed")


EXTRA_TIME_NOTES = {ExtraTime.TRIPLE: Note.TRIPLE_TIME, ExtraTime.UNTIMED: Note.UNTIMED}


@dataclass(frozen=True, slots=True)
class Sitter:
    name: str
    portrait: str  # its id in static/img/art.svg
    note: Note | None = None
    honours: tuple[str, ...] = ()
    has_won: bool = False
    short_name: str = ""  # a bot's, where its title would leave no room for it

    def __str__(self) -> str:
        return names.isolated(self.name)


def sitters_at(table: Table) -> tuple[Sitter, ...]:
    winners, sitters = table.gone_out[:1], []
    for seat in table.seats:
        is_cramped = seat.is_bot and len(table.seats) > MAX_SEATS_UNCROWDED
        sitter = Sitter(
            seat.name,
            seat.portrait,
            Note.BOT if is_cramped else _note(table, seat),
            honours=table.honours.get(seat.user.pk, ())
            if seat.user and seat.user.is_active
            else (),
            has_won=seat in winners,
            short_name=seat.bot_name if is_cramped else "",
        )
        sitters.append(sitter)
    return tuple(sitters)


def _note(table: Table, seat: Seat) -> Note | None:
    if seat.stand_in and not seat.is_bot:
        return Note.LEFT if seat.left else Note.STAND_IN
    if not table.is_playing:
        return None
    if seat.user and seat.user.is_on_holiday and table.game.kind.pauses_for_holidays:
        return Note.ON_HOLIDAY
    return EXTRA_TIME_NOTES.get(looks.extra_time(table, seat))


@dataclass(frozen=True, slots=True)
class Motion:
    source: str
    target: str
    card: Card | None = None  # None travels face down
    slow: bool = False


def motions(event: Event) -> Iterator[Motion]:
    match event:
        case Lifted(seat, card):
            yield Motion(f"first:{seat}", "hand", card)
        case Placement():
            yield Motion("hand", pile_key(event, event.on), event.card)
        case Called():
            if event.finding:
                first = event.judged.index(event.finding.placement)
                yield from _wind_back(event.judged[first:])
            for giver in event.givers:
                yield Motion(f"first:{giver}", f"first:{event.zouaved}", slow=True)
        case PutRight(undone=undone):
            yield from _wind_back(undone)
        case HandedBack(seat, takers):
            for taker in takers:
                yield Motion(f"first:{seat}", f"first:{taker}", slow=True)


def _wind_back(undone: Sequence[Placement]) -> Iterator[Motion]:
    for placement in reversed(undone):
        pack = "second" if placement == undone[0] else "first"
        source = pile_key(placement, placement.on)
        yield Motion(source, f"{pack}:{placement.seat}", placement.card, slow=True)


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

    first: int  # the number of the first of them
    placed: SafeString  # their cards, in a line
    closely: SafeString  # each among the tops as they were

    @property
    def began(self) -> int:
        """The version before its first card was lifted."""
        return self.first - 1


class SeatOnFelt(NamedTuple):
    view: SeatView
    sitter: Sitter
    mine: bool
    to_play: bool

    @property
    def honours(self) -> tuple[str, ...]:
        """What its portrait wears. A playback of earlier turns has no laurel yet."""
        if self.sitter.has_won and self.view.out:
            return ("laurel",)
        return self.sitter.honours

    @property
    def note(self) -> Note | None:
        return Note.OUT if self.view.out else self.sitter.note


class Board:
    """A view of the table, ready to draw. With `marks` it is a playback's scene, which has no ids
    or labels. `to_play` is the seat to highlight, if that is not the one whose turn it is."""

    def __init__(
        self,
        view: View,
        sitters: Sequence[Sitter],
        marks: Marks | None = None,
        *,
        to_play: int | None = None,
    ) -> None:
        self.to_play = view.turn if to_play is None else to_play
        self.view = view
        self.sitters = sitters
        self.marks = marks
        self.names = tuple(map(str, sitters))

    def felt(self, viewer: int | None, *, acting: bool = False) -> Felt:
        """The cards as one viewer sees them. `acting` gives them their buttons."""
        view = self.view
        my_turn = acting and viewer == view.turn
        placing = view.held if my_turn else None
        bottom = viewer or 0
        others = going_left(bottom, len(view.seats))
        return Felt(
            view=view,
            viewer=viewer,
            others=SafeString("".join(self._seat(n, viewer, placing) for n in others)),
            table_piles=_draw_table_piles(view.tops, placing, self.marks),
            bottom_seat=self._seat(bottom, viewer, placing),
            hand=Hand(
                card=view.held,
                holder=self.sitters[self._holder],
                seats_to_left=(self._holder - bottom) % len(view.seats),
                mine=my_turn,
            ),
            motions=self._motions,
        )

    @cached_property
    def open_turn(self) -> OpenTurn | None:
        placed = self.view.open
        if not placed:
            return None
        first, chips = placed[0].number, SafeString(" ".join(draw_chip(one.card) for one in placed))
        return OpenTurn(
            first,
            draw("table/placed.jinja", placer=self.names[placed[0].seat], chips=chips),
            draw(
                "table/closely.jinja", first=first, placements=draw_placements(placed, self.names)
            ),
        )

    @cached_property
    def _holder(self) -> int:
        """Who has the card in hand. A turn's last card must still be seen to leave their seat."""
        view = self.view
        if view.events and isinstance(view.events[0], Placement):
            return view.events[0].seat
        return view.last_turn if view.turn is None else view.turn

    @cached_property
    def _motions(self) -> SafeString:
        paths = [motion for event in self.view.events for motion in motions(event)]
        return draw("table/motions.jinja", motions=paths)

    def _seat(self, number: int, viewer: int | None, placing: Card | None) -> SafeString:
        mine = number == viewer
        spot = OWN if mine else Spot("side", number)
        offer = Offer(placing, spot) if placing and spot in self.view.spots else None
        to_play = number == self.to_play
        seat = SeatOnFelt(self.view.seats[number], self.sitters[number], mine, to_play)
        return _draw_seat(seat, offer, self.marks)


@cached(1000)
def _draw_seat(seat: SeatOnFelt, offer: Offer | None, marks: Marks | None) -> SafeString:
    packs = packs_of(seat.view, None if seat.mine else str(seat.sitter), offer, marks)
    return draw(
        "table/seat.jinja", seat=seat, packs=_draw_piles(packs, marks), in_scene=marks is not None
    )


@cached(500)
def _draw_table_piles(tops: Tops, placing: Card | None, marks: Marks | None) -> SafeString:
    return draw(
        "table/table_piles.jinja",
        piles=_draw_piles(table_piles(tops, placing, marks), marks),
        table_card=tops.table_card,
        top_rank=words.printed(tops.top_rank),
        in_scene=marks is not None,
    )


def _draw_piles(piles: Sequence[Pile], marks: Marks | None) -> SafeString:
    return SafeString("".join(_draw_pile(pile, marks is not None) for pile in piles))


@cached(1000)
def _draw_pile(pile: Pile, in_scene: bool) -> SafeString:
    return draw("table/pile.jinja", pile=pile, in_scene=in_scene)
