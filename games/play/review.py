"""A game gone over step by step: the replay, and once it is over, every mistake in it."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games import words
from games.models import Actor, Status
from games.rules import view_of
from games.rules.events import Called, Overturned, PutRight
from games.rules.referee import Finding, Placement, findings
from games.table.engine import draw
from games.table.felt import Board
from games.table.log import public_cases
from games.table.parts import Frame
from games.table.sitters import Sitter, portrait_of

from . import results
from .history import Step
from .sight import Sight, as_drawn
from .table import Table


class Fate(TextChoices):
    """What became of a mistake."""

    CALLED = "called", pgettext_lazy("a mistake's fate", "called")
    PUT_RIGHT = "put_right", pgettext_lazy("a mistake's fate", "put right")
    MISSED = "missed", pgettext_lazy("a mistake's fate", "missed")


@dataclass(frozen=True)
class Slip:
    finding: Finding
    name: str
    text: str
    fate: Fate
    by_clock: bool

    @property
    def fate_label(self) -> str:
        return str(self.fate.label)

    @property
    def at(self) -> int:
        return self.finding.placement.number + 1


@dataclass(frozen=True)
class Totals:
    name: str
    mistakes: int
    missed: int
    right_calls: int
    false_calls: int
    times_zouaved: int


@dataclass(frozen=True, kw_only=True)
class ReplayFrame(Frame):
    revision: int
    deal: int | None  # its number in a match

    @property
    def fills_screen(self) -> bool:
        return True


class Review:
    def __init__(self, table: Table, viewer: int | None = None) -> None:
        self.table, self.viewer = table, viewer
        self.moments = Sight(table, viewer).moments()
        self.last = len(self.moments) - 1

    @cached_property
    def steps(self) -> list[Step]:
        return [moment.recent[-1] for moment in self.moments[1:]]

    def context(self, at: int) -> dict[str, object]:
        """What `replay/player.html` needs to show the position after `at` actions."""
        table, names, viewer = self.table, self.table.names, self.viewer
        sitters = [Sitter(seat.name, portrait_of(seat)) for seat in table.seats]
        board = Board(as_drawn(table, view_of(self.moments[at].position)), sitters)
        step = self.moments[at].recent[-1] if at else None
        cases = public_cases(table)
        events = words.worth_telling(step.events if step else (), result=table.game.has_own_result)
        told = [words.tell(event, names) for event in events]
        turn = board.open_turn
        frame = ReplayFrame(
            felt=board.felt(viewer),
            prompt=" ".join(told) or (_("The deal is over.") if at else _("The cards are dealt.")),
            revision=table.game.revision,
            deal=table.game.deal_number if table.game.match_id else None,
        )
        return {
            "frame": draw("replay/table.jinja", frame=frame),
            "prompt": frame.prompt,
            "closely": draw("table/closely.jinja", turn=turn) if turn else "",
            "game": table.game,
            "review": self,
            "at": at,
            "back": max(at - 1, 0),
            "next": min(at + 1, self.last),
            "step": step,
            "actor": step and Actor(step.actor).label,
            "slip": self._slip(at),
            "seat": None if viewer is None else table.seats[viewer],
            "cases": cases,
            "cases_here": [case for case in cases if step and case.call in _calls_in(step)],
        }

    def actor_of(self, placement: Placement) -> str:
        return self.steps[placement.number].actor

    def call_marks(self) -> set[int]:
        """How far along the game its calls are, in hundredths."""
        return {100 * (call.action + 1) // self.last for call in self.table.position.calls}

    @cached_property
    def slips(self) -> list[Slip]:
        return [slip for at in range(self.last + 1) if (slip := self._slip(at))]

    def _slip(self, at: int) -> Slip | None:
        """Nothing while the game runs: a mistake that was not called is a secret until the end."""
        if self.table.game.status != Status.OVER:
            return None
        placements = (e for e in self.moments[at].position.events if isinstance(e, Placement))
        for finding in findings(placements):
            names, placed = self.table.names, finding.placement
            text, by_clock = words.explain(finding, names), self.actor_of(placed) == Actor.CLOCK
            return Slip(finding, names[placed.seat], text, self._fate(placed), by_clock)
        return None

    def _fate(self, placement: Placement) -> Fate:
        for moment in self.moments[placement.number + 1 :]:
            for event in moment.position.events:
                if isinstance(event, Called):
                    return Fate.CALLED
                if isinstance(event, PutRight) and placement in event.undone:
                    return Fate.PUT_RIGHT
            if not moment.position.open:
                break
        return Fate.MISSED

    def tallies(self) -> list[Totals]:
        calls = results.standing_calls(self.table)
        made = Counter(slip.finding.placement.seat for slip in self.slips)
        missed = Counter(s.finding.placement.seat for s in self.slips if s.fate != Fate.CALLED)
        return [
            Totals(name, made[number], missed[number], *results.count_calls(calls, number))
            for number, name in enumerate(self.table.names)
        ]


def _calls_in(step: Step) -> list[int]:
    return [
        event.number if isinstance(event, Called) else event.call.number
        for event in step.events
        if isinstance(event, Called | Overturned)
    ]
