"""A rehearsal of a sitting at a glance table: one look, and then one card against the count."""

from datetime import timedelta
from enum import StrEnum

from django.utils import timezone

from games import rules
from games.drawing.board import Board
from games.drawing.engine import Context
from games.drawing.placements import draw_placements
from games.policy import looks
from games.rules import OWN, Action, Call, Lift, Place, Position, Spot
from games.rules.referee import findings
from games.words import Refused

from .drawing import call_scenes, playback
from .lessons import BASTIEN, stage
from .reasons import why_wrong
from .seats import LEARNER, NAMES, SITTERS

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


WORDS = {
    Step.WAITING: "Bastien has played, and nobody has seen it. You get one look. Tap Watch.",
    Step.LOOKING: "Watch Bastien's turn. See a mistake? Call it!",
    Step.MISSED: f"{why_wrong(findings(PLAYED.open)[0])} Only here can you watch again.",
    Step.CALLED: f"Well called! Now your own turn. Once you lift, you have {SNAP} seconds a card.",
    Step.PLACING: "Be quick! When the count runs out, a real table lays the card on your own pack.",
    Step.DONE: "That is a sitting: a look at each turn that waits for you, and then your own.",
}
# What was pressed, and where that leads.
NEXT = {"watch": Step.LOOKING, "stand": Step.MISSED, "call": Step.CALLED, "lift": Step.PLACING}


def draw_sitting(pressed: str | None, on: Spot | None) -> Context:
    step = Step.DONE if on else NEXT.get(pressed or "", Step.WAITING)
    if pressed and pressed not in NEXT:
        raise Refused("That is no part of a sitting.")
    position = _position(step, on)
    view = rules.view_of(position)
    acting = step in (Step.CALLED, Step.PLACING)
    return {
        **Board(view, SITTERS[:3]).context(LEARNER, acting=acting),
        "step": step,
        "prompt": WORDS[step],
        "me": view.seats[LEARNER],
        "may_call": step == Step.LOOKING,
        "look": _look() if step == Step.LOOKING else None,
        "call_scenes": call_scenes(POSITIONS[:-1]) if step == Step.CALLED else "",
        "snap": SNAP,
        "snap_ends": timezone.now() + timedelta(seconds=SNAP),
    }


def _position(step: Step, on: Spot | None) -> Position:
    if on:
        return rules.apply(LIFTED, Place(LEARNER, on))
    return {Step.CALLED: CALLED, Step.PLACING: LIFTED}.get(step, START)


def _look() -> Context:
    caption = WORDS[Step.LOOKING]
    return {
        "began_at": timezone.now(),
        "seconds": looks.FOR_A_CARD * len(PLAYED.open) + looks.AFTER_THE_LAST_CARD,
        "scenes": playback(POSITIONS).look(START.version, PLAYED.version, caption, factor=1),
        "list": draw_placements(PLAYED.open, NAMES),
    }
