"""What a finished table says of its rematch."""

from dataclasses import dataclass

from games.models import Game


@dataclass(frozen=True)
class Rematch:
    game: Game
    seated: set[int | None]
    invited: set[int]

    @classmethod
    def of(cls, last: Game) -> "Rematch | None":
        game = last.ended_at and Game.objects.filter(follows=last).select_related("host").first()
        if not game:
            return None
        invited = game.invitations.filter(removed=False).values_list("user", flat=True)
        return cls(game, set(game.seats.values_list("user", flat=True)), set(invited))
