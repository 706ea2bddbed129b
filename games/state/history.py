"""Positions, worked out from a game's deal and moves."""

import threading
from dataclasses import dataclass
from datetime import datetime

from cachetools import LRUCache
from django.db import transaction

from games import rules
from games.models import Deal, Game, Move, Status
from games.rules import Position
from games.rules.events import Event

RECENT_STEPS = 16
MAX_MOMENTS_KEPT = 5000  # in whole games, which is about 6 MB


@dataclass(frozen=True, slots=True)
class Step:
    """A move, as the table saw it."""

    number: int
    actor: str
    at: datetime
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Moment:
    """A position, and the last few steps that led to it."""

    position: Position
    recent: tuple[Step, ...] = ()

    def after(self, move: Move) -> "Moment":
        position = rules.apply(self.position, move.action)
        step = Step(move.number, move.actor, move.at, position.events)
        return Moment(position, (*self.recent, step)[-RECENT_STEPS:])


_running: LRUCache[str, Moment] = LRUCache(maxsize=1000)
_timelines: LRUCache[str, list[Moment]] = LRUCache(MAX_MOMENTS_KEPT, getsizeof=len)
_lock = threading.Lock()


def moments(game: Game) -> list[Moment]:
    """The deal, then the game after each move. Kept, since a replay asks again at every step."""
    with _lock:
        known = _timelines.get(game.pk)
    if known and len(known) > game.version:
        return known[: game.version + 1]
    timeline = [*known] if known else [_dealt(game)]
    for move in game.moves.filter(number__gte=len(timeline) - 1, number__lt=game.version):
        timeline.append(timeline[-1].after(move))

    def keep() -> None:
        with _lock:
            _timelines[game.pk] = timeline

    transaction.on_commit(keep)
    return timeline


def moment_at(game: Game, version: int) -> Moment:
    if version < game.version or game.status == Status.OVER:
        return moments(game)[version]
    with _lock:
        moment = _running.get(game.pk)
    if moment is None or moment.position.version > version:
        moment = _dealt(game)
    elif moment.position.version == version:
        return moment
    for move in game.moves.filter(number__gte=moment.position.version, number__lt=version):
        moment = moment.after(move)
    remember(game, moment)
    return moment


def remember(game: Game, moment: Moment) -> None:
    """Keep a running game's position once it is committed, to spare the next move a replay."""

    def keep() -> None:
        with _lock:
            if game.status == Status.PLAYING:
                _running[game.pk] = moment
            else:
                _running.pop(game.pk, None)

    transaction.on_commit(keep)


def _dealt(game: Game) -> Moment:
    return Moment(rules.deal(Deal.objects.get(game=game).cards, game.seat_count))
