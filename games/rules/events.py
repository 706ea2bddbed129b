"""What an action brought about. Events hold only what everyone at the table saw."""

from dataclasses import dataclass

from .cards import Card
from .referee import Finding, Placement


@dataclass(frozen=True, slots=True)
class Lifted:
    seat: int
    card: Card
    turned_over: bool


@dataclass(frozen=True, slots=True)
class Called:
    """A call and its forfeit."""

    number: int  # counting the game's calls
    action: int
    by: int
    judged: tuple[Placement, ...]
    finding: Finding | None  # the first mistake; a false call has none
    givers: tuple[int, ...] = ()

    @property
    def accused(self) -> int:
        return self.judged[0].seat

    @property
    def zouaved(self) -> int:
        return self.accused if self.finding else self.by


@dataclass(frozen=True, slots=True)
class PutRight:
    """A misfit that nobody called was wound back."""

    finding: Finding
    undone: tuple[Placement, ...]


@dataclass(frozen=True, slots=True)
class WentOut:
    seat: int


@dataclass(frozen=True, slots=True)
class Left:
    seat: int


@dataclass(frozen=True, slots=True)
class Overturned:
    call: Called


@dataclass(frozen=True, slots=True)
class HandedBack:
    seat: int
    takers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Ended:
    order: tuple[int, ...]


Event = Lifted | Placement | Called | PutRight | WentOut | Left | Overturned | HandedBack | Ended
