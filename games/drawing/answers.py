"""A look's answer, as a line under the felt and a scene on it."""

from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import words
from games.state.answers import Answer, Outcome

from .parts import NOTHING
from .playback import Playback

STAMPS = {
    Outcome.MISSED: gettext_lazy("Missed"),
    Outcome.GOT_AWAY: gettext_lazy("Got away with it"),
}


@dataclass(frozen=True, slots=True)
class ShownAnswer:
    number: int  # of the turn's first placement
    outcome: Outcome
    text: str
    scene: SafeString  # a clean turn has none


def show_answer(answer: Answer, playback: Playback) -> ShownAnswer:
    """For the viewer of `playback`, which need hold no more than the answer's turn."""
    first, finding = answer.turn[0], answer.finding
    if finding is None:
        text = _("%(name)s made no mistake.") % {"name": playback.names[first.seat]}
        return ShownAnswer(first.number, answer.outcome, text, NOTHING)
    text = f"{_news(answer.outcome)} {words.explain(finding, playback.names, playback.viewer)}"
    scene = playback.answer(finding, text, stamp=str(STAMPS.get(answer.outcome, "")))
    return ShownAnswer(first.number, answer.outcome, text, scene)


def _news(outcome: Outcome) -> str:
    match outcome:
        case Outcome.MISSED:
            return _("Missed!")
        case Outcome.GOT_AWAY:
            return _("Got away with it!")
    return _("A mistake, but you had no call left.")
