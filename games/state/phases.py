"""Where a glance table is in its round of turn and look. `policy/glance` makes every change."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto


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
