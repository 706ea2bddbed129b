"""A look's answer, as a line under the felt and a scene on it."""

from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games import words
from games.models import Actor
from games.state.answers import Answer, Outcome

from .parts import NOTHING
from .playback import Playback, Stamp

NEWS = {
    Outcome.CLEAN: _("No mistake in %(name)s's last turn."),
    Outcome.MISSED: _("Missed! %(name)s slipped."),
    Outcome.COULD_NOT_CALL: _("%(name)s slipped, but you had no call left."),
    Outcome.GOT_AWAY: _("Got away with it!"),
}
OF_THE_CLOCK = {
    Outcome.MISSED: _("Missed! The clock played for %(name)s."),
    Outcome.COULD_NOT_CALL: _("The clock played for %(name)s, but you had no call left."),
}
STAMPS = {Outcome.MISSED: Stamp.MISSED, Outcome.GOT_AWAY: Stamp.GOT_AWAY}


@dataclass(frozen=True, slots=True)
class ShownAnswer:
    number: int  # of the turn's first placement
    outcome: Outcome
    text: str
    scene: SafeString  # a clean turn has none


def show_answer(answer: Answer, playback: Playback) -> ShownAnswer:
    """For the viewer of `playback`, which need hold no more than the answer's turn."""
    first, finding = answer.turn[0], answer.finding
    by_clock = finding and playback.actors.get(finding.placement.number + 1) == Actor.CLOCK
    news = OF_THE_CLOCK if by_clock else NEWS
    text = news[answer.outcome] % {"name": playback.names[first.seat]}
    if finding is None:
        return ShownAnswer(first.number, answer.outcome, text, NOTHING)
    text = f"{text} {words.explain(finding, playback.names, playback.viewer)}"
    scene = playback.answer(finding, text, stamp=STAMPS.get(answer.outcome))
    return ShownAnswer(first.number, answer.outcome, text, scene)
