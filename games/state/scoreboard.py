"""How a match stands. It reads only the copies on its deals' rows, so it replays nothing, and knows
nothing that is veiled."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from django.db.models import Prefetch
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games import words
from games.models import Game, Seat


@dataclass(frozen=True)
class Score:
    seat: Seat  # at the first deal
    beaten: list[int | None]  # rivals, in each deal; None until it has a result

    @property
    def total(self) -> int:
        return sum(filter(None, self.beaten))


class Scoreboard:
    def __init__(self, deals: Iterable[Game]) -> None:
        """Prefetch the deals' seats, and their users."""
        self.deals = sorted(deals, key=attrgetter("deal_number"))

    @classmethod
    def read(cls, game: Game) -> "Scoreboard | None":
        if game.match_id is None:
            return None
        seats = Prefetch("seats", Seat.objects.select_related("user"))
        return cls(Game.objects.filter(match=game.match_id).prefetch_related(seats))

    @classmethod
    def prefetched(cls, game: Game) -> "Scoreboard | None":
        """For a game that was read with `match__deals__seats__user`."""
        return cls(game.match.deals.all()) if game.match else None

    @property
    def in_play(self) -> list[Game]:
        return [deal for deal in self.deals if deal.ended_at is None]

    @property
    def is_void(self) -> bool:
        return all(deal.void for deal in self.deals)

    @cached_property
    def scores(self) -> list[Score]:
        """The best first. Equals are in the first deal's order."""
        scores = (
            Score(seat, [_beaten(seat, deal) for deal in self.deals])
            for seat in self.deals[0].seats.all()
        )
        return sorted(scores, key=lambda score: -score.total)

    @property
    def winners(self) -> list[Seat]:
        """Ties are shared, and nobody wins or loses a dead heat."""
        return self._level_with(self.scores[0])

    @property
    def losers(self) -> list[Seat]:
        return self._level_with(self.scores[-1])

    def result_for(self, user_id: int | None) -> str:
        """Of a match that is over."""
        if self.is_void:
            return _("A moderator voided this game. It has no result.")
        seats = list(self.deals[0].seats.all())
        viewer = next((seat.number for seat in self.seats_of(user_id)), None)
        winners, losers = (list(map(seats.index, some)) for some in (self.winners, self.losers))
        return words.shared_result(winners, losers, list(map(str, seats)), viewer)

    def place_of(self, seat: Seat) -> int:
        own = next(score for score in self.scores if score.seat.occupant == seat.occupant)
        return 1 + sum(score.total > own.total for score in self.scores)

    def seats_of(self, user_id: int | None) -> list[Seat]:
        """One in each deal, or none."""
        seats = (seat for deal in self.deals for seat in deal.seats.all())
        return [seat for seat in seats if user_id and seat.user_id == user_id]

    def turns_of(self, user_id: int | None) -> list[Seat]:
        return [seat for seat in self.seats_of(user_id) if seat.is_awaited]

    def may_leave(self, user_id: int | None) -> bool:
        """Whether they hold cards in any deal, as far as everyone has seen."""
        running = (seat for seat in self.seats_of(user_id) if not (seat.ended_at or seat.left))
        return any(seat.number not in (seat.game.standing or {}).get("out", ()) for seat in running)

    def _level_with(self, one: Score) -> list[Seat]:
        level = [score.seat for score in self.scores if score.total == one.total]
        return level if len(level) < len(self.scores) else []


def _beaten(player: Seat, deal: Game) -> int | None:
    place = next(seat.place for seat in deal.seats.all() if seat.occupant == player.occupant)
    return None if place is None else deal.seat_count - place


def deal_result(deal: Game, seats: Iterable[Seat], user_id: int | None) -> str:
    """Of one deal of a match. It names no loser, since the other deals may yet save them."""
    winner = next((seat for seat in seats if seat.place == 1), None)
    if winner is None:
        sentence = _("A moderator voided deal %(number)d of %(count)d, so it does not count.")
    elif user_id and winner.user_id == user_id:
        sentence = _("You win deal %(number)d of %(count)d.")
    else:
        sentence = _("%(name)s wins deal %(number)d of %(count)d.")
    return sentence % {"name": winner, "number": deal.deal_number, "count": deal.deal_count}
