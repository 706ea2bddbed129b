"""The cards on the table, and who sits round it. Its parts are drawn once and shared by all
viewers, and an action changes few of them, so most come from the cache."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.models import Seat
from games.play import looks
from games.play.table import Table
from games.rules import OWN, Card, Spot, View
from games.rules.events import Called, Event, HandedBack, Lifted, PutRight
from games.rules.referee import Placement, going_left
from games.rules.view import SeatView
from zouave_site.accounts import names
from zouave_site.accounts.models import ExtraTime

from .engine import draw, draw_chip, kept, part, the_card
from .piles import Marks, draw_packs, draw_table_piles, pile_key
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


class Board:
    """What all who see one view of the table share. With `marks` it is a playback's scene, which
    has no ids or labels. `to_play` is the seat to highlight, if not the one whose turn it is."""

    def __init__(
        self,
        view: View,
        sitters: Sequence[Sitter],
        marks: Marks | None = None,
        *,
        to_play: int | None = None,
    ) -> None:
        self.view, self.sitters, self.marks = view, sitters, marks
        self.to_play = view.turn if to_play is None else to_play
        self.names = tuple(map(str, sitters))
        self.is_crowded = len(view.seats) > MAX_SEATS_UNCROWDED

    def felt(self, viewer: int | None, *, acting: bool = False) -> "Felt":
        """The cards as one viewer sees them. `acting` gives them their buttons."""
        return Felt(self, viewer, is_their_turn=acting and viewer == self.view.turn)

    def seat(self, number: int, mine: bool, placing: Card | None) -> SafeString:
        if placing and (OWN if mine else Spot("side", number)) not in self.view.spots:
            placing = None
        view, sitter = self.view.seats[number], self.sitters[number]
        return _draw_seat(view, sitter, mine, number == self.to_play, placing, self.marks)

    @cached_property
    def holder(self) -> int:
        """Who has the card in hand. A turn's last card must still be seen to leave their seat."""
        view = self.view
        if view.events and isinstance(view.events[0], Placement):
            return view.events[0].seat
        return view.last_turn if view.turn is None else view.turn

    @cached_property
    def caption(self) -> SafeString:
        tops = self.view.tops
        return part("table/caption.jinja", table_card=tops.table_card, top_rank=tops.top_rank)

    @cached_property
    def motions(self) -> SafeString:
        paths = tuple(motion for event in self.view.events for motion in motions(event))
        return part("table/motions.jinja", motions=paths)

    @cached_property
    def placed(self) -> SafeString:
        """The cards that can still be called, in a line."""
        turn = self.view.open
        chips = SafeString(" ".join(draw_chip(one.card) for one in turn))
        return draw("table/placed.jinja", placer=self.names[turn[0].seat], chips=chips)

    @cached_property
    def closely(self) -> SafeString:
        """Those cards, each among the tops as they were."""
        turn = self.view.open
        placements = draw_placements(turn, self.names)
        return draw("table/closely.jinja", first=turn[0].number, placements=placements)


class Felt:
    """A board, laid out for the player at seat `viewer` or, with None, for a watcher."""

    def __init__(self, board: Board, viewer: int | None, *, is_their_turn: bool) -> None:
        self.board, self.view, self.viewer = board, board.view, viewer
        self.is_their_turn = is_their_turn  # so they may lift or place now
        placing = board.view.held if is_their_turn else None
        bottom, count = viewer or 0, len(board.sitters)
        self.table_piles = draw_table_piles(board.view.tops.table, placing, board.marks)
        others = (board.seat(number, False, placing) for number in going_left(bottom, count))
        self.others = SafeString("".join(others))
        self.bottom_seat = board.seat(bottom, viewer is not None, placing)
        self.hand_at = (board.holder - bottom) % count  # how many seats to the left

    @property
    def hand_label(self) -> str:
        assert self.view.held
        card, name = the_card(self.view.held), self.board.names[self.board.holder]
        label = (
            _("In your hand, %(card)s") if self.is_their_turn else _("In %(name)s's hand, %(card)s")
        )
        return label % {"card": card, "name": name}


@kept
def _draw_seat(
    seat: SeatView,
    sitter: Sitter,
    mine: bool,
    to_play: bool,
    placing: Card | None,
    marks: Marks | None,
) -> SafeString:
    return draw(
        "table/seat.jinja",
        seat=seat,
        sitter=sitter,
        mine=mine,
        to_play=to_play,
        # A playback of earlier turns has no laurel yet.
        honours=("laurel",) if sitter.has_won and seat.out else sitter.honours,
        note=Note.OUT if seat.out else sitter.note,
        packs=draw_packs(seat, None if mine else str(sitter), placing, marks),
        in_scene=marks is not None,
    )
