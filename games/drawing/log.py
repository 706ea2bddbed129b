"""The game so far, line by line."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.models import Actor
from games.rules import Card
from games.rules.events import Called, Event, Left, Lifted, PutRight, WentOut
from games.rules.referee import Placement
from games.state.history import Step
from games.words import story

from .engine import cached, draw

ACTOR_NOTES: dict[str, str] = {Actor.CLOCK: "by the clock", Actor.STAND_IN: "by a stand-in"}


@dataclass(frozen=True, slots=True)
class Line:
    key: str  # the same on every page that shows this line
    step: Step
    event: Event
    text: str

    @property
    def html(self) -> SafeString:
        is_deed = isinstance(self.event, Lifted | Placement | Left)  # not what followed from one
        return _draw(self.card, self.text, ACTOR_NOTES.get(self.step.actor) if is_deed else None)

    @property
    def card(self) -> Card | None:
        match self.event:
            case Placement(card=card) | Lifted(card=card):
                return card
            case Called(finding=finding) | PutRight(finding=finding) if finding:
                return finding.placement.card
        return None

    @property
    def is_verdict(self) -> bool:
        return isinstance(self.event, Called | PutRight)

    @property
    def is_going_out(self) -> bool:
        return isinstance(self.event, WentOut)

    @property
    def is_call(self) -> bool:
        return isinstance(self.event, Called)


def lines(steps: Iterable[Step], names: Sequence[str], *, void: bool = False) -> Iterator[Line]:
    """A plain lift gets no line: the placement that follows it names the card."""
    for step in steps:
        for index, event in enumerate(story.worth_telling(step.events, void=void)):
            concedes = isinstance(event, Left) and step.actor == Actor.BOT  # to end a daily run
            if not concedes and (not isinstance(event, Lifted) or event.turned_over):
                yield Line(f"{step.number}-{index}", step, event, story.tell(event, names))


def fresh_verdict(lines: Sequence[Line], overturned: Container[int | None] = ()) -> Line | None:
    """The last call or wind-back, until a second player has placed since or it is overturned."""
    placers = set()
    for line in reversed(lines):
        if isinstance(line.event, Placement):
            placers.add(line.event.seat)
        elif line.is_verdict and len(placers) < 2:
            struck = isinstance(line.event, Called) and line.event.number in overturned
            return None if struck else line
    return None


@cached(2000)
def _draw(card: Card | None, text: str, note: str | None) -> SafeString:
    return draw("table/line.jinja", {"card": card, "text": text, "note": note})
