"""A game gone over step by step and, once it is over, every mistake in it."""

from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.functional import cached_property
from django.utils.translation import pgettext_lazy

from games import words
from games.models import Actor, Status
from games.play.history import Step
from games.play.sight import Sight
from games.play.table import Table
from games.rules.events import Called, PutRight
from games.rules.referee import Finding, Placement, findings


class SlipFate(TextChoices):
    """What became of a mistake."""

    CALLED = "called", pgettext_lazy("a mistake's fate", "called")
    PUT_RIGHT = "put_right", pgettext_lazy("a mistake's fate", "put right")
    MISSED = "missed", pgettext_lazy("a mistake's fate", "missed")


@dataclass(frozen=True)
class Slip:
    finding: Finding
    name: str
    text: str
    fate: SlipFate
    by_clock: bool

    @property
    def fate_label(self) -> str:
        return str(self.fate.label)

    @property
    def at(self) -> int:
        return self.finding.placement.number + 1


class Review:
    def __init__(self, table: Table, viewer: int | None = None) -> None:
        self.table, self.viewer = table, viewer
        self.moments = Sight(table, viewer).moments()
        self.last = len(self.moments) - 1

    @cached_property
    def steps(self) -> list[Step]:
        return [moment.recent[-1] for moment in self.moments[1:]]

    def actor_of(self, placement: Placement) -> str:
        return self.steps[placement.number].actor

    def call_marks(self) -> set[int]:
        """How far along the game its calls are, in hundredths."""
        return {100 * (call.action + 1) // self.last for call in self.table.position.calls}

    @cached_property
    def slips(self) -> list[Slip]:
        return [slip for at in range(self.last + 1) if (slip := self.slip_at(at))]

    def slip_at(self, at: int) -> Slip | None:
        """The mistake that led to this position, if any. They are a secret until the game ends."""
        if self.table.game.status != Status.OVER:
            return None
        placements = (e for e in self.moments[at].position.events if isinstance(e, Placement))
        for finding in findings(placements):
            names, placed = self.table.names, finding.placement
            text, by_clock = words.explain(finding, names), self.actor_of(placed) == Actor.CLOCK
            return Slip(finding, names[placed.seat], text, self._fate(placed), by_clock)
        return None

    def _fate(self, placement: Placement) -> SlipFate:
        for moment in self.moments[placement.number + 1 :]:
            for event in moment.position.events:
                if isinstance(event, Called):
                    return SlipFate.CALLED
                if isinstance(event, PutRight) and placement in event.undone:
                    return SlipFate.PUT_RIGHT
            if not moment.position.open:
                break
        return SlipFate.MISSED
