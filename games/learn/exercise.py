"""What a lesson, the warm-up and the drill have in common: their shape, table and look."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Self

from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from games import rules
from games.play import looks
from games.play.answers import Answer, Outcome
from games.rules import Call, Position, Spot
from games.rules.referee import Finding, Placement, findings
from games.table.engine import NOTHING
from games.table.felt import Board, Sitter
from games.table.parts import Frame, ShownLook
from games.table.placements import draw_placements
from games.table.playback import Playback, ShownAnswer, show_answer

LEARNER = 0
NAMES = ("Cadet", "Amélie", "Bastien", "Colette")  # by seat; a table of three has the first three
SITTERS = tuple(map(Sitter, NAMES, ("portrait-drummer", "bot-0", "bot-1", "bot-2")))

Fields = Mapping[str, Any]  # of a form: the state that its page had, and the button pressed


class Exercise(ABC):
    """An immutable state that a press turns into the next. Its template is handed it, and puts
    it in hidden fields, so the server need keep nothing."""

    name: ClassVar[str]  # of its template in `learn/`
    is_in_address: ClassVar[bool]  # so a GET may repeat a press; otherwise a cookie has the result

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def address(self) -> str:
        """Where its form is posted."""

    @property
    @abstractmethod
    def frame(self) -> Frame: ...

    @abstractmethod
    def resumed(self, sent: Fields) -> Self:
        """The state that the page sent back. Raises `Refused` if that is unreadable or stale."""

    @abstractmethod
    def after(self, sent: Fields) -> Self:
        """The state after the press. Raises `Refused` if the press is not possible now."""

    def interrupted(self) -> Self:
        """The state after a reload or a refusal."""
        return self

    @property
    def is_right(self) -> bool | None:
        """Whether the prompt has a tick or a cross. With None it has neither."""
        return None

    @property
    def hint(self) -> Spot | None:
        """The place that stands out on the felt."""
        return None

    @property
    def shown_look(self) -> ShownLook | None:
        """The look that is under way."""
        return None

    @property
    def missed(self) -> ShownAnswer | None:
        """The mistake that the learner has just let stand."""
        return None


class Stage(StrEnum):
    """How far a look has got. The drill stores these values."""

    DUE = "due"
    LOOKING = "looking"
    CALLED = "called"
    STOOD = "stood"


@dataclass(frozen=True)
class Look:
    """The learner's one look at a rival's turn, which they call or let stand."""

    positions: Sequence[Position]  # from before the turn's lift to its end
    stage: str

    @property
    def placements(self) -> tuple[Placement, ...]:
        return self.positions[-1].open

    @property
    def finding(self) -> Finding | None:
        return next(iter(findings(self.placements)), None)

    @cached_property
    def end(self) -> Position:
        """The position after the turn, and after the call if there was one."""
        played = self.positions[-1]
        return rules.apply(played, Call(LEARNER)) if self.stage == Stage.CALLED else played

    def shown(self, caption: str, factor: float | None, *, lead_in: float = 0) -> ShownLook | None:
        """The look while it is under way, at `factor` times a real one's length. With no factor
        it is an untimed list."""
        if self.stage != Stage.LOOKING:
            return None
        start = self.positions[0]
        placements = draw_placements(self.placements, NAMES[: len(start.seats)], LEARNER)
        if not factor:
            return ShownLook(start.version, placements)
        seconds = factor * (looks.FOR_A_CARD * len(self.placements) + looks.AFTER_THE_LAST_CARD)
        scenes = self._playback.look(
            start.version, self.end.version, caption, factor=factor, lead_in=lead_in
        )
        return ShownLook(start.version, placements, lead_in + seconds, scenes)

    @property
    def missed(self) -> ShownAnswer | None:
        if self.stage != Stage.STOOD or self.finding is None:
            return None
        return show_answer(Answer(Outcome.MISSED, self.placements, self.finding), self._playback)

    @property
    def call_scenes(self) -> SafeString:
        if self.stage != Stage.CALLED:
            return NOTHING
        return self._playback.between(self.positions[-1].version, self.end.version)

    @property
    def _playback(self) -> Playback:
        by_version = {position.version: position for position in (*self.positions, self.end)}
        sitters = SITTERS[: len(self.end.seats)]
        return Playback(lambda version: rules.view_of(by_version[version]), sitters, LEARNER)


def board_of(position: Position) -> Board:
    return Board(rules.view_of(position), SITTERS[: len(position.seats)])
