"""The game so far, line by line."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Q
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from games import words
from games.models import Actor, Dispute
from games.play.history import Step
from games.play.table import Table
from games.rules import Card
from games.rules.events import Called, Event, Left, Lifted, PutRight, WentOut
from games.rules.referee import Placement

from .engine import draw, part

ACTOR_NOTES: dict[str, StrPromise] = {
    Actor.CLOCK: _("by the clock"),
    Actor.STAND_IN: _("by a stand-in"),
}


@dataclass(frozen=True, slots=True)
class Line:
    step: Step
    index: int  # of its event, in that step
    event: Event
    names: tuple[str, ...]

    def __hash__(self) -> int:
        # Every move looks up the whole log, and an event takes long to hash.
        return hash((self.step.number, self.step.at, self.names))

    @property
    def html(self) -> SafeString:
        return draw("table/line.jinja", line=self)

    @property
    def text(self) -> str:
        return words.tell(self.event, self.names)

    @property
    def note(self) -> StrPromise | None:
        is_deed = isinstance(self.event, Lifted | Placement | Left)  # not what followed from one
        return ACTOR_NOTES.get(self.step.actor) if is_deed else None

    @property
    def card(self) -> Card | None:
        match self.event:
            case Placement(card=card) | Lifted(card=card):
                return card
            case Called(finding=finding) | PutRight(finding=finding) if finding:
                return finding.placement.card
        return None

    @property
    def to_seats(self) -> dict[int, str]:
        """The line as "you", for the screen reader of each seat that it concerns. So one log
        serves every viewer."""
        event, names, actor = self.event, self.names, self.step.actor
        seats: Iterable[int] = range(len(names))
        if isinstance(event, Placement):  # nearly every line is one, and concerns two seats at most
            seats = [event.seat, event.on.number] if event.on.kind == "side" else [event.seat]
        to_others = tell(event, names, None, actor)
        return {n: told for n in seats if (told := tell(event, names, n, actor)) != to_others}

    @property
    def is_verdict(self) -> bool:
        return isinstance(self.event, Called | PutRight)

    @property
    def shout(self) -> str:
        """What a page shouts when this line arrives."""
        if isinstance(self.event, WentOut):
            return "out"
        return "call" if self.is_call else ""

    @property
    def is_call(self) -> bool:
        return isinstance(self.event, Called)


def lines(steps: Iterable[Step], names: Sequence[str], *, result: bool = True) -> Iterator[Line]:
    """The log's lines. A plain lift has none: the placement that follows it names the card."""
    for step in steps:
        for index, event in enumerate(words.worth_telling(step.events, result=result)):
            if not step.concedes(event) and (not isinstance(event, Lifted) or event.turned_over):
                yield Line(step, index, event, tuple(names))


def fresh_verdict(lines: Sequence[Line], overturned: Container[int | None] = ()) -> Line | None:
    """The last call or wind-back, unless it is overturned or two players have placed since."""
    placers = set()
    for line in reversed(lines):
        if isinstance(line.event, Placement):
            placers.add(line.event.seat)
        elif line.is_verdict and len(placers) < 2:
            struck = isinstance(line.event, Called) and line.event.number in overturned
            return None if struck else line
    return None


def tell(event: Event, names: Sequence[str], viewer: int | None, actor: str) -> str:
    """What the clock or a stand-in did is not put down to the seat's player."""
    if isinstance(event, Lifted | Placement):
        if actor == Actor.CLOCK:
            return words.tell_of_clock(event, names, viewer)
        if actor == Actor.STAND_IN:
            return words.tell_of_stand_in(event, names, viewer)
    return words.tell(event, names, viewer)


def draw_lines(lines: Sequence[Line]) -> SafeString:
    """The latest first. Each line is drawn once, however long it stays in the log."""
    items = "".join(part("table/log_item.jinja", line=line) for line in reversed(lines))
    return draw("table/lines.jinja", items=SafeString(items))


def public_cases(table: Table) -> list[Dispute]:
    """What the table may know: disputed calls and a void, but not who reported whom."""
    if not (table.game.disputed or table.game.void):
        return []
    cases = Q(game=table.game)
    if table.game.void:  # it may have been ruled at another of its deals
        cases |= Q(game__in=table.game.all_deals(), ruling=Dispute.Ruling.VOID)
    return list(
        Dispute.objects.filter(cases).public().select_related("raised_by").order_by("opened_at")
    )


def fresh_cases(table: Table, cases: list[Dispute]) -> dict[int | None, list[Dispute]]:
    """For each seat, the cases opened or closed since its player's last lift but one. So each is
    under the felt for a whole turn of theirs, however soon or late they come."""
    cases = [case for case in cases if case.state != Dispute.State.WITHDRAWN]
    if not cases:
        return {}
    since = {case: case.closed_at or case.opened_at for case in cases}
    moves = table.game.moves.filter(actor=Actor.PLAYER, at__gt=min(since.values()))
    lifts = list(moves.filter(written__do="lift").values_list("written__seat", "at"))
    return {
        seat.number: [
            case
            for case in cases
            if sum(number == seat.number and at > since[case] for number, at in lifts) < 2
            and not (case.is_open and case.raised_by_id == seat.user_id)
        ]
        for seat in table.seats
    }
