"""What the templates need to draw a lesson, the first game and the drill."""

from collections.abc import Iterable, Sequence

from django.utils import timezone

from games import rules
from games.drawing import log
from games.drawing.board import Board
from games.drawing.engine import Context
from games.drawing.playback import Playback
from games.drawing.prompts import prompt
from games.models import Actor
from games.rules import Position
from games.rules.events import Called
from games.rules.referee import judge
from games.state.history import Step
from games.words import story

from .attempts import Attempt
from .drill import Round
from .lessons import LESSONS
from .practice import Practice
from .reasons import reason, where, why_wrong
from .seats import LEARNER, NAMES, SITTERS, TO_LEARNER

LOG_LINES = 8


def draw_lesson(attempt: Attempt) -> Context:
    number = LESSONS.index(attempt.lesson) + 1
    acting = not attempt.is_done and not attempt.called_falsely
    return {
        **_board(attempt.shown, acting=acting),
        "attempt": attempt,
        "lesson": attempt.lesson,
        "number": number,
        "following": LESSONS[number] if number < len(LESSONS) else None,
        "prompt": attempt.words,
        "lines": _lines([attempt.shown]),
        "marks": [] if acting else _marks(attempt.lesson.start),
    }


def draw_game(game: Practice) -> Context:
    view, lines = game.view, _lines(game.positions)
    return {
        **_board(game.positions[-1], acting=not game.is_running),
        # At a pause it is for the learner to go on, with a button in the place of Lift.
        "my_turn": view.turn == LEARNER or game.is_paused,
        "practice": game,
        "prompt": _game_prompt(game),
        "lines": lines[-LOG_LINES:],
        "verdict": (line := log.fresh_verdict(lines)) and story.tell(line.event, TO_LEARNER),
        "call_scenes": call_scenes(game.positions),
        "aside": _aside(game),
        "me": view.seats[LEARNER],
        "order": ["You" if seat == LEARNER else NAMES[seat] for seat in view.order or ()],
    }


def draw_drill(round_: Round) -> Context:
    turn = round_.turn
    return {
        **_board(round_.shown, acting=not round_.is_answered),
        "round": round_,
        "prompt": round_.words,
        "told": [story.tell(placement, NAMES) for placement in turn.open],
        "marks": _marks(turn) if round_.is_answered else [],
    }


def playback(positions: Sequence[Position]) -> Playback:
    """Of positions that follow one another."""
    first, seats = positions[0].version, len(positions[0].seats)
    return Playback(lambda at: rules.view_of(positions[at - first]), SITTERS[:seats], LEARNER)


def call_scenes(positions: Sequence[Position]) -> str:
    last = positions[-1]
    if not any(isinstance(event, Called) for event in last.events):
        return ""
    return playback(positions).between(last.version - 1, last.version)


def _board(position: Position, *, acting: bool) -> Context:
    return Board(rules.view_of(position), SITTERS[: len(position.seats)]).context(
        LEARNER, acting=acting
    )


def _lines(positions: Iterable[Position]) -> list[log.Line]:
    now = timezone.now()
    steps = (Step(p.version, Actor.PLAYER, now, p.events) for p in positions)
    return list(log.lines(steps, NAMES))


def _marks(position: Position) -> list[Context]:
    """Each open placement with its verdict, for a learner who has answered."""
    return [
        {
            "card": placement.card,
            "where": where(placement),
            "wrong": judge(placement) is not None,
            "reason": reason(placement),
        }
        for placement in position.open
    ]


def _game_prompt(game: Practice) -> str:
    view = game.view
    if not view.version:
        return "A short pack, and real rules. The bots make mistakes, and call yours. Lift!"
    if game.is_paused and view.open:
        return f"{NAMES[view.open[0].seat]} has played. Call a mistake, or let the turn stand."
    if game.is_paused:
        zouaved = game.positions[-1].calls[-1].zouaved
        return "You are Zouaved!" if zouaved == LEARNER else f"{NAMES[zouaved]} is Zouaved!"
    if game.is_running and view.open and view.open[0].seat == LEARNER:
        return "The bots look over your turn…"
    return prompt(view, NAMES, None if game.is_running else LEARNER)


def _aside(game: Practice) -> str:
    finding = game.unnoticed
    if finding is None:
        return ""
    seat = finding.placement.seat
    return f"{'You' if seat == LEARNER else NAMES[seat]} got away with one. {why_wrong(finding)}"
