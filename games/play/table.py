"""A game as it stands, with those who sit at it."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from operator import attrgetter

from django.db.models import prefetch_related_objects
from django.utils.functional import cached_property

from games.models import Block, Game, Membership, Seat, Status
from games.models.seats import seats_with_users
from games.rules import Position, View, view_of
from zouave_site.accounts.models import ExtraTime

from . import history
from .history import Moment


class Phase(Enum):
    OPEN = auto()  # Everyone sees the same table. A table without looks is always so.
    PLAYING = auto()  # A turn is being played under the veil.
    LOOK_DUE = auto()  # That turn is finished, and the awaited player has yet to tap Watch.
    LOOKING = auto()


@dataclass(frozen=True)
class Look:
    """One that is under way."""

    began_at: datetime
    ends_at: datetime | None  # unless it is untimed


class Table:
    def __init__(self, game: Game, seats: list[Seat] | None = None) -> None:
        self.game = game
        if seats is None:  # sorted here, since the ORM is slow to order so many columns
            unsorted = game.seats.select_related("user").order_by()
            seats = sorted(unsorted, key=lambda seat: (seat.number or 0, seat.pk))
        self.seats = seats

    @classmethod
    def read(cls, game_id: str) -> "Table":
        return cls(Game.objects.get(pk=game_id))

    @cached_property
    def moment(self) -> Moment:
        return history.moment_at(self.game, self.game.version)

    @cached_property
    def view(self) -> View:
        view = view_of(self.position)
        return view.stopped() if self.game.void else view

    def advance(self, moment: Moment) -> None:
        self.moment = moment
        self.forget_view()

    def forget_view(self) -> None:
        self.__dict__.pop("view", None)

    @property
    def position(self) -> Position:
        return self.moment.position

    @property
    def is_playing(self) -> bool:
        return self.game.status == Status.PLAYING

    @property
    def is_full(self) -> bool:
        return len(self.seats) == self.game.seat_count

    @property
    def absent(self) -> list[Seat]:
        """Whom a live game must wait for, since it would start its clock on them."""
        people = [seat for seat in self.seats if not seat.is_bot]
        return [seat for seat in people if self.game.is_timed_live and not seat.is_watching]

    @property
    def is_ready(self) -> bool:
        """Whether it begins without its host's word."""
        is_waiting = self.game.status == Status.WAITING and self.game.kind.counts_heads
        return is_waiting and self.is_full and not self.absent

    @cached_property
    def honours(self) -> dict[int, tuple[str, ...]]:
        """What is worn by each of the company that it is played in, by their ids."""
        return Membership.objects.honours(self.game.company_id)

    @cached_property
    def allowed_watchers(self) -> set[int]:
        """The ids of those who may watch it though it is not listed."""
        return set(self.honours) if self.game.is_watched_by_its_company else set()

    @cached_property
    def deals(self) -> list[Game]:
        """The game's deals in their order. The rows of the others have copies of only what
        everyone may see. Ask only of a table that is committed."""
        others = self.game.other_deals() if self.game.has_several_deals else ()
        return sorted([self.game, *others], key=attrgetter("deal_number"))

    @cached_property
    def all_seats(self) -> list[Seat]:
        """The seats of all those deals."""
        prefetch_related_objects(
            [deal for deal in self.deals if deal != self.game], seats_with_users()
        )
        return [
            seat
            for deal in self.deals
            for seat in (self.seats if deal == self.game else deal.seats.all())
        ]

    @property
    def other_deals_in_play(self) -> list[Game]:
        return [deal for deal in self.deals if deal != self.game and deal.ended_at is None]

    @property
    def names(self) -> list[str]:
        """Each is isolated, so that a right-to-left name cannot reorder a sentence."""
        return [str(seat) for seat in self.seats]

    @property
    def user_ids(self) -> list[int]:
        return [seat.user_id for seat in self.seats if seat.user_id]

    @property
    def has_several_people(self) -> bool:
        """Whether anything can happen here while a player is away, as it cannot with bots alone."""
        return len(self.user_ids) > 1

    @property
    def to_play(self) -> Seat:
        return self.seats[self.position.turn]

    @property
    def awaited(self) -> Seat:
        """Whom the game is waiting for."""
        assert self.game.awaited is not None
        return self.seats[self.game.awaited]

    @property
    def phase(self) -> Phase:
        if self.game.veiled_from is None:
            return Phase.OPEN
        if self.game.look_began_at:
            return Phase.LOOKING
        return Phase.PLAYING if self.view.held else Phase.LOOK_DUE

    @property
    def has_look_due(self) -> bool:
        """Whether a veiled turn is finished. Its look is the awaited seat's, and may have begun."""
        return self.phase in (Phase.LOOK_DUE, Phase.LOOKING)

    @property
    def look(self) -> Look | None:
        began_at = self.game.look_began_at
        return Look(began_at, self.game.look_ends_at) if began_at else None

    def look_of(self, seat: Seat | None) -> Look | None:
        return self.look if self.phase is Phase.LOOKING and seat == self.awaited else None

    @property
    def version_before_veil(self) -> int:
        """How many actions everyone may see."""
        return self.game.version if self.game.veiled_from is None else self.game.veiled_from

    @property
    def veiled_seat(self) -> int:
        """Whose turn is under the veil. Nothing closes its placements until the veil is lifted."""
        position = self.position
        return position.open[0].seat if position.open else position.turn

    @property
    def is_for_rating(self) -> bool:
        return self.game.may_be_rated and not (self.has_bots or self.has_extra_time)

    @property
    def has_bots(self) -> bool:
        return any(seat.is_bot for seat in self.seats)

    @property
    def has_extra_time(self) -> bool:
        """Whether a player brings it to a listed table, which is settled at the deal."""
        game = self.game
        if game.started_at or not (game.listed and game.kind.allows_extra_time):
            return game.has_extra_time
        return any(seat.user and seat.user.extra_time != ExtraTime.NONE for seat in self.seats)

    def was_stood_up(self, seat: Seat | None) -> bool:
        """Whether a player's one rival, at a listed table, has left without placing a card."""
        rivals = [other for other in self.seats if other != seat]
        is_alone = len(rivals) == 1 and rivals[0].left and not rivals[0].has_played
        return self.game.listed and is_alone and not self.game.void

    def holds_cards(self, seat: Seat | None) -> bool:
        """Whether the seat is still in the game, and so can leave it."""
        return seat is not None and self.is_playing and seat.number in self.position.contenders

    @property
    def gone_out(self) -> list[Seat]:
        """Those whom the rules have put out of a running game, the first first. A leaver's cards
        can go out too, but win no place."""
        out = (self.seats[number] for number in self.game.out)
        return [seat for seat in out if not seat.left] if self.is_playing else []

    def has_played_last_card(self, seat: Seat) -> bool:
        """Whether a seat has no card left, and its last can still be called or wound back."""
        turn = self.position.open
        is_theirs = bool(turn) and turn[0].seat == seat.number
        return is_theirs and not self.position.card_count(turn[0].seat)

    def place_of(self, seat: Seat | None) -> int | None:
        """A seat's place in this deal, from when it goes out or the deal ends."""
        if seat and not self.is_playing:
            return seat.place
        return self.gone_out.index(seat) + 1 if seat and seat in self.gone_out else None

    def may_leave(self, seat: Seat | None) -> bool:
        """Whether its player holds cards in any deal, as far as everyone has seen."""
        return self.holds_cards(seat) or any(
            seat and deal.is_still_in(deal.number_of(seat)) for deal in self.other_deals_in_play
        )

    @property
    def leaver(self) -> Seat | None:
        """Whom the clock has yet to take out of the game."""
        return next((s for s in self.seats if s.must_leave and self.holds_cards(s)), None)

    def seat_of(self, user_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.belongs_to(user_id)), None)

    def invitees_of(self, user_id: int) -> list[int]:
        """The other people here whom a player may invite onward."""
        others = (s.user.pk for s in self.seats if s.user and s.user.is_active)
        return [pk for pk in others if pk != user_id and {pk, user_id} not in self.blocks]

    @cached_property
    def blocks(self) -> list[set[int]]:
        """The pairs of its players who have a block between them."""
        among = Block.objects.filter(blocker__in=self.user_ids, blocked__in=self.user_ids)
        return [set(pair) for pair in among.values_list("blocker", "blocked")]

    def number_of(self, seat: Seat) -> int:
        return self.seats.index(seat)

    def number_of_user(self, user_id: int | None) -> int | None:
        seat = self.seat_of(user_id)
        return seat.number if seat else None
