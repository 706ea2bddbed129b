"""What a finished table says of its rematch."""

from dataclasses import dataclass

from games.models import Game, Seat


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

    def waits_for(self, seat: Seat) -> bool:
        """Whether the player who had this seat in the last game is invited, and has not joined."""
        return seat.user_id in self.invited and seat.user_id not in self.seated
