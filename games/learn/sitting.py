"""A rehearsal of a sitting at a glance table: one look, and then one card against the count."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import rules, words
from games.drawing import prompts
from games.drawing.clock import draw_count
from games.drawing.engine import url
from games.drawing.parts import NOTHING, Link, ShownLook, TimedLook
from games.drawing.placements import draw_placements
from games.policy import looks
from games.rules import OWN, Action, Call, Lift, Place, Position, Spot
from games.rules.referee import findings
from games.words import Refused

from .drawing import LearnerFrame, board_of, call_scenes, playback
from .lessons import BASTIEN, stage
from .reasons import why_wrong
from .seats import LEARNER, NAMES

SNAP = 5  # seconds
ACTIONS: list[Action] = [
    Lift(BASTIEN),
    Place(BASTIEN, Spot("table", 0)),
    Place(BASTIEN, Spot("side", 1)),
    Place(BASTIEN, OWN),  # a nine, which the table wanted
    Call(LEARNER),
    Lift(LEARNER),
]
START = stage("5S 6H 7C", "8S 2D 9H", "QS, 3D, JC", turn=BASTIEN, face_down=True)
POSITIONS = list(rules.positions(START, ACTIONS))
PLAYED, CALLED, LIFTED = POSITIONS[-3:]


class Step(StrEnum):
    WAITING = "waiting"
    LOOKING = "looking"
    MISSED = "missed"
    CALLED = "called"
    PLACING = "placing"
    DONE = "done"


# What was pressed, and where that leads.
NEXT = {"watch": Step.LOOKING, "stand": Step.MISSED, "call": Step.CALLED, "lift": Step.PLACING}


@dataclass(frozen=True, kw_only=True)
class SittingFrame(LearnerFrame):
    may_watch: bool
    look: ShownLook | None
    back: str | None  # the address of the table that the learner came from
    onward: Link | None


def sitting_frame(pressed: str | None, on: Spot | None, back: str | None) -> SittingFrame:
    step = Step.DONE if on else NEXT.get(pressed or "", Step.WAITING)
    if pressed and pressed not in NEXT:
        raise Refused(_("That is no part of a quick turn."))
    board = board_of(_position(step, on))
    count_ends = timezone.now() + timedelta(seconds=SNAP)
    onward = Link(_("Back to your table"), back) if back else Link(_("Find a game"), url("home"))
    return SittingFrame(
        title=_("A quick turn"),
        felt=board.felt(LEARNER, acting=step in (Step.CALLED, Step.PLACING)),
        prompt=_prompt(step),
        may_call=step == Step.LOOKING,
        call_scenes=call_scenes(POSITIONS[:-1]) if step == Step.CALLED else NOTHING,
        count=draw_count(count_ends, SNAP) if step == Step.PLACING else NOTHING,
        may_watch=step in (Step.WAITING, Step.MISSED),
        look=_look() if step == Step.LOOKING else None,
        back=back,
        onward=onward if step == Step.DONE else None,
    )


def _prompt(step: Step) -> str:
    match step:
        case Step.WAITING:
            sentence = _(
                "%(name)s has played, and nobody has seen it. You get one look. Tap Watch."
            )
            return sentence % {"name": NAMES[BASTIEN]}
        case Step.LOOKING:
            return prompts.look_prompt(BASTIEN, LEARNER, NAMES, LEARNER, begun=True)
        case Step.MISSED:
            mistake = why_wrong(findings(PLAYED.open)[0])
            return " ".join([mistake, _("Only here can you watch again.")])
        case Step.CALLED:
            return ngettext(
                "Well called! Now your own turn. Once you lift, you have %(count)d second a card.",
                "Well called! Now your own turn. Once you lift, you have %(count)d seconds a card.",
                SNAP,
            ) % {"count": SNAP}
        case Step.PLACING:
            return _(
                "Be quick! When the count runs out, a real table lays the card on your own pack."
            )
        case Step.DONE:
            return _("That is all: a look at each turn that waits for you, and then your own.")


def _position(step: Step, on: Spot | None) -> Position:
    if on:
        with words.refusing():
            return rules.apply(LIFTED, Place(LEARNER, on))
    return {Step.CALLED: CALLED, Step.PLACING: LIFTED}.get(step, START)


def _look() -> ShownLook:
    caption = _prompt(Step.LOOKING)
    seconds = looks.FOR_A_CARD * len(PLAYED.open) + looks.AFTER_THE_LAST_CARD
    scenes = playback(POSITIONS).look(START.version, PLAYED.version, caption, factor=1)
    return ShownLook(
        version=START.version,
        placements=draw_placements(PLAYED.open, NAMES),
        timed=TimedLook(timezone.now(), seconds, scenes),
    )
