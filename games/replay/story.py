"""A game told from start to end: its mistakes and what came of each, its calls, and who went out.

While the game runs, it has only the mistakes that a call or the rules have brought to light."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games import words
from games.models import Dispute
from games.play.results import Result
from games.rules import Card
from games.rules.events import Called, Event, Left, PutRight, WentOut
from games.rules.referee import Finding
from games.table.log import public_cases

from .review import Review, Slip, SlipFate


@dataclass(frozen=True)
class Episode:
    at: int  # where the replay shows it
    kind: str  # a class for the stylesheet
    headline: str
    text: str = ""
    card: Card | None = None
    rulings: list[Dispute] = field(default_factory=list)


class Story:
    def __init__(self, review: Review) -> None:
        self.review, self.names, self.viewer = review, review.table.names, review.viewer
        self.cases = [case for case in public_cases(review.table) if case.ruling]

    def episodes(self) -> list[Episode]:
        steps = self.review.steps
        events = [
            (step.number + 1, event)
            for step in steps
            for event in step.events
            if not step.concedes(event)
        ]
        told = [episode for at, event in events for episode in self._tell(at, event)]
        brought_to_light = {episode.at for episode in told if episode.card}
        hidden = (slip for slip in self.review.slips if slip.at not in brought_to_light)
        told += [self._hidden(slip) for slip in hidden]
        return [*sorted(told, key=lambda episode: episode.at), *self._end()]

    def _tell(self, at: int, event: Event) -> Iterator[Episode]:
        match event:
            case Called():
                yield self._call(at, event)
            case PutRight(finding):
                placed, text = finding.placement, words.tell(event, self.names, self.viewer)
                yield Episode(
                    placed.number + 1, "put-right", self._slipped(finding), text, placed.card
                )
            case WentOut() | Left():
                yield Episode(at, "out", words.tell(event, self.names, self.viewer))

    def _call(self, at: int, call: Called) -> Episode:
        told = (call, self.names, self.viewer)
        rulings = [
            c for c in self.cases if c.call == call.number and c.ruling != Dispute.Ruling.VOID
        ]
        if call.finding is None:
            text = words.verdict(*told)
            return Episode(at, "false-call", words.called_out(*told), text, rulings=rulings)
        if call.by == self.viewer:
            headline = _("You catch %(accused)s!")
        elif call.accused == self.viewer:
            headline = _("%(caller)s catches you!")
        else:
            headline = _("%(caller)s catches %(accused)s!")
        headline %= {"caller": self.names[call.by], "accused": self.names[call.accused]}
        placed = call.finding.placement
        text = words.verdict(*told)
        return Episode(placed.number + 1, "caught", headline, text, placed.card, rulings)

    def _hidden(self, slip: Slip) -> Episode:
        finding = slip.finding
        if slip.fate != SlipFate.MISSED:
            after = _("It was wound back with the rest of the turn.")
            return self._mistake(finding, "put-right", self._slipped(finding), after)
        if slip.by_clock:
            headline = _("Nobody calls the clock's card.")
        elif finding.placement.seat == self.viewer:
            headline = _("You get away with one.")
        else:
            headline = _("%(name)s gets away with one.") % {
                "name": self.names[finding.placement.seat]
            }
        return self._mistake(finding, "missed", headline, "")

    def _slipped(self, finding: Finding) -> str:
        seat = finding.placement.seat
        return (
            _("You slip.")
            if seat == self.viewer
            else _("%(name)s slips.") % {"name": self.names[seat]}
        )

    def _mistake(self, finding: Finding, kind: str, headline: str, after: str) -> Episode:
        text = f"{words.explain(finding, self.names, self.viewer)} {after}".strip()
        return Episode(finding.placement.number + 1, kind, headline, text, finding.placement.card)

    def _end(self) -> Iterator[Episode]:
        table = self.review.table
        if not table.is_playing:
            viewer_id = None if self.viewer is None else table.seats[self.viewer].user_id
            rulings = [case for case in self.cases if case.ruling == Dispute.Ruling.VOID]
            told = Result(table.seats).told(viewer_id)
            yield Episode(self.review.last, "end", told, rulings=rulings)
