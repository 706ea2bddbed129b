"""The answer to a look: whether the turn had a mistake, for its looker and for its maker.

`looks` notes that a player is owed one when the look ends. The bots have their chance in
the same transaction, so by the time that anything is drawn, nobody can call that turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile

from games.models import Actor, Seat
from games.rules.referee import Finding, Mistake, Placement, findings

from . import history
from .history import Moment
from .table import Table


class Outcome(StrEnum):
    CLEAN = "clean"
    MISSED = "missed"
    COULD_NOT_CALL = "could-not-call"  # the looker had no call left
    GOT_AWAY = "got-away"


@dataclass(frozen=True)
class Answer:
    outcome: Outcome
    turn: tuple[Placement, ...]
    finding: Finding | None
    moments: Sequence[Moment] = ()  # of that turn alone


def answer_for(table: Table, seat: Seat) -> Answer | None:
    """The answer that a seat is owed. There is none after a bot's call, which says it all."""
    game, version = table.game, seat.answer_at
    if version is None or game.void or seat.left:
        return None
    if seat.number in table.position.out and (seat.seen_version or 0) > version:
        return None  # they have no next tap to clear it
    ended = history.moment_at(game, version).position
    turn = ended.open
    if any(call.judged[0] == turn[0] for call in table.position.calls):
        return None
    moments = history.moments(game, since=turn[0].number + 1)[: version - turn[0].number]
    finding = next(iter(findings(turn)), None)
    if turn[0].seat == seat.number:
        finding = _first_that_stands(turn, moments)
        return Answer(Outcome.GOT_AWAY, turn, finding, moments) if finding else None
    if finding is None:
        return Answer(Outcome.CLEAN, turn, None, moments)
    could_call = ended.false_calls_left(table.number_of(seat)) > 0
    return Answer(Outcome.MISSED if could_call else Outcome.COULD_NOT_CALL, turn, finding, moments)


def _first_that_stands(turn: Sequence[Placement], moments: Sequence[Moment]) -> Finding | None:
    """The player's first mistake that stands. A misfit is wound back, with every later card."""
    actors = {moment.recent[-1].number: moment.recent[-1].actor for moment in moments}
    standing = takewhile(lambda found: found.mistake != Mistake.MISFIT, findings(turn))
    return next((f for f in standing if actors[f.placement.number] == Actor.PLAYER), None)
