"""What a finished table says of its rematch."""

from dataclasses import dataclass

from games.models import Game, Seat, Status


@dataclass(frozen=True)
class Rematch:
    game: Game
    seated: set[int | None]
    invited: set[int]

    @classmethod
    def of(cls, last: Game) -> "Rematch | None":
        game = Game.objects.filter(follows=last.first_deal_id).select_related("host").first()
        if not game:
            return None
        invited = game.invitations.filter(removed=False).values_list("user", flat=True)
        return cls(game, set(game.seats.values_list("user", flat=True)), set(invited))

    @property
    def is_open_to_all(self) -> bool:
        return self.game.status == Status.WAITING and not self.game.keeps_its_seats

    def has_taken_along(self, seat: Seat) -> bool:
        """Whether it is the same evening's, and has kept this player's seat without asking."""
        same_evening = seat.game.evening_id and seat.game.evening_id == self.game.evening_id
        return bool(same_evening) and seat.user_id in self.seated

    def waits_for(self, seat: Seat) -> bool:
        """Whether the player who had this seat in the last game is invited, and has not joined."""
        return seat.user_id in self.invited and seat.user_id not in self.seated
