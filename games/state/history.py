"""Positions, worked out from a game's deal and moves."""

import threading
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from cachetools import LRUCache
from django.db import transaction

from games import rules
from games.models import Deal, Game, Move, Status
from games.rules import Position
from games.rules.events import Event

RECENT_STEPS = 16
LATEST_MOMENTS = 8  # of a running game: enough to veil, show and call all but the longest turns
MAX_RUNNING_GAMES = 1000
MAX_MOMENTS_KEPT = 2500  # in whole games, which is about 4 MB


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

    @property
    def version(self) -> int:
        return self.position.version

    def after(self, move: Move) -> "Moment":
        position = rules.apply(self.position, move.action)
        step = Step(move.number, move.actor, move.at, position.events)
        return Moment(position, (*self.recent, step)[-RECENT_STEPS:])


# Runs of consecutive moments, by game. They spare a move, and a step of a replay, the whole game.
_latest: LRUCache[str, list[Moment]] = LRUCache(MAX_RUNNING_GAMES)
_whole: LRUCache[str, list[Moment]] = LRUCache(MAX_MOMENTS_KEPT, getsizeof=len)
_lock = threading.Lock()


def moments(game: Game, since: int = 0) -> list[Moment]:
    """The game at a version, by default the deal, and then after each later move."""
    with _lock:
        kept = (cache.get(game.pk) for cache in (_latest, _whole))
        run = next((run for run in kept if run and run[0].version <= since), None)
    if run is None or run[-1].version < game.version:
        run = [*run] if run else [_dealt(game)]
        for move in game.moves.filter(number__gte=run[-1].version, number__lt=game.version):
            run.append(run[-1].after(move))
        transaction.on_commit(partial(_keep, game, run, since))
    first = run[0].version
    return run[since - first : game.version - first + 1]


def moment_at(game: Game, version: int) -> Moment:
    return moments(game, since=version)[0]


def remember(game: Game, moment: Moment) -> None:
    """Keep the moment that a move has led to, once it is committed."""

    def keep() -> None:
        with _lock:
            run = _latest.pop(game.pk, [])
            if game.status == Status.PLAYING:
                follows = run and run[-1].version + 1 == moment.version
                _latest[game.pk] = [*run, moment][-LATEST_MOMENTS:] if follows else [moment]

    transaction.on_commit(keep)


def _keep(game: Game, run: list[Moment], wanted_from: int) -> None:
    with _lock:
        if game.status == Status.PLAYING:
            latest = _latest[game.pk] = run[-LATEST_MOMENTS:]
            if latest[0].version <= wanted_from:
                return
        _whole[game.pk] = run


def _dealt(game: Game) -> Moment:
    return Moment(rules.deal(Deal.objects.get(game=game).cards, game.seat_count))
