"""How a match's deals stand. It reads only the copies on their rows, so it replays nothing, and
knows nothing that is veiled."""

from collections.abc import Iterable
from operator import attrgetter

from django.db.models import Prefetch

from games.models import Game, Seat
from games.play.results import Result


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
    def seats(self) -> list[Seat]:
        return [seat for deal in self.deals for seat in deal.seats.all()]

    def seats_of(self, user_id: int | None) -> list[Seat]:
        """One in each deal, or none."""
        return [seat for seat in self.seats if user_id and seat.user_id == user_id]

    def turns_of(self, user_id: int | None) -> list[Seat]:
        return [seat for seat in self.seats_of(user_id) if seat.is_awaited]

    def may_leave(self, user_id: int | None) -> bool:
        """Whether they hold cards in any deal, as far as everyone has seen."""
        running = (seat for seat in self.seats_of(user_id) if not (seat.ended_at or seat.left))
        return any(seat.number not in (seat.game.standing or {}).get("out", ()) for seat in running)


def result_of(seats: Iterable[Seat], board: Scoreboard | None) -> Result:
    """Of the whole game that has these seats, or so far if its other deals go on."""
    return Result(board.seats if board else seats)
