"""The portraits of a group of players."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.drawing.sitters import portrait_of
from games.models import Seat

ROOM_FOR = 4


@dataclass(frozen=True)
class Faces:
    portraits: list[str]
    more: int  # of a crowd, who are counted in the last place


def faces_of(seats: Iterable[Seat]) -> Faces:
    """People come before bots, and whoever has several of the seats is shown once."""
    players = {seat.occupant: seat for seat in seats}
    everyone = sorted(players.values(), key=lambda seat: seat.is_bot)
    shown = everyone if len(everyone) <= ROOM_FOR else everyone[: ROOM_FOR - 1]
    return Faces([portrait_of(seat) for seat in shown], len(everyone) - len(shown))
