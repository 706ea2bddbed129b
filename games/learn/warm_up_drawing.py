"""The frame of the warm-up."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import words
from games.play.answers import Answer, Outcome
from games.rules import Place, Spot
from games.rules.referee import findings
from games.table.engine import NOTHING
from games.table.parts import ShownLook
from games.table.playback import ShownAnswer, show_answer

from .drawing import LearnerFrame, board_of, call_scenes, look_at, playback
from .seats import LEARNER, NAMES
from .warm_up import Look, WarmUp


@dataclass(frozen=True)
class Destination:
    """The game that the warm-up leads to."""

    deck_size: int
    seconds_a_card: int  # or 0
    time_factor: int | None  # of the learner's looks there, unless they are untimed
    may_choose_time: bool
    label: str  # of the button that goes there


@dataclass(frozen=True, kw_only=True)
class WarmUpFrame(LearnerFrame):
    warm_up: WarmUp
    address: str
    hint: Spot | None
    may_watch: bool
    look: ShownLook | None
    answer: ShownAnswer | None
    verdict: str  # which the felt shows, and a screen reader is told
    onward: str  # a button's label, once the mistake is caught
    offers_extra_time: bool
    offers_no_timing: bool


def warm_up_frame(warm_up: WarmUp, to: Destination, address: str) -> WarmUpFrame:
    cards, look = warm_up.cards, warm_up.look
    right = None if cards.is_done else cards.right
    prompt = _prompt(warm_up, to)
    is_called = look is Look.CALLED
    may_choose_time = to.may_choose_time and look is not Look.UNDER_WAY
    return WarmUpFrame(
        title=str(cards.lesson.title),
        felt=board_of(warm_up.shown).felt(LEARNER, acting=not cards.is_done),
        prompt=prompt,
        may_call=look is Look.UNDER_WAY,
        call_scenes=call_scenes(warm_up.positions) if is_called else NOTHING,
        warm_up=warm_up,
        address=address,
        hint=right.on if isinstance(right, Place) else None,
        may_watch=cards.is_done and look in (Look.DUE, Look.MISSED),
        look=look_at(warm_up.positions[:-1], prompt, to.time_factor)
        if look is Look.UNDER_WAY
        else None,
        answer=_answer(warm_up) if look is Look.MISSED else None,
        verdict=words.tell(warm_up.shown.calls[-1], NAMES, LEARNER) if is_called else "",
        onward=to.label if is_called else "",
        offers_extra_time=may_choose_time and to.time_factor == 1 and warm_up.slipped,
        offers_no_timing=may_choose_time and to.time_factor is not None,
    )


def _prompt(warm_up: WarmUp, to: Destination) -> str:
    match warm_up.look:
        case Look.DUE:
            return warm_up.cards.words
        case Look.UNDER_WAY:
            return _("See a mistake? Call it!")
        case Look.MISSED:
            return _("Watch again, and call it.")
    if not to.seconds_a_card:
        return _("Well called! Now for real.")
    return ngettext(
        "Well called! For real, tap Lift: then %(count)d second a card.",
        "Well called! For real, tap Lift: then %(count)d seconds a card.",
        to.seconds_a_card,
    ) % {"count": to.seconds_a_card}


def _answer(warm_up: WarmUp) -> ShownAnswer:
    turn = warm_up.positions[-2].open
    return show_answer(Answer(Outcome.MISSED, turn, findings(turn)[0]), playback(warm_up.positions))
