"""Positions, worked out from a game's deal and moves."""

import threading
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from cachetools import LRUCache
from django.db import transaction

from games import rules
from games.models import Actor, Deal, Game, Move, Status
from games.rules import Position
from games.rules.events import Called, Event, Left
from games.rules.referee import Finding, Placement, findings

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

    def concedes(self, event: Event) -> bool:
        """Whether this is a bot's leave, which only ends a game that has no people left."""
        return isinstance(event, Left) and self.actor == Actor.BOT


@dataclass(frozen=True, slots=True)
class Moment:
    """A position, and the last few steps that led to it."""

    position: Position
    recent: tuple[Step, ...] = ()
    uncalled: tuple[tuple[Finding, ...], ...] = ()  # the mistakes that were let stand, by turn

    @property
    def version(self) -> int:
        return self.position.version

    def after(self, move: Move) -> "Moment":
        position = rules.apply(self.position, move.action)
        step = Step(move.number, move.actor, move.at, position.events)
        return Moment(position, (*self.recent, step)[-RECENT_STEPS:], self._uncalled_at(position))

    def _uncalled_at(self, following: Position) -> tuple[tuple[Finding, ...], ...]:
        if following.open or any(isinstance(event, Called) for event in following.events):
            return self.uncalled
        # Only the limit on actions can end a game with a placement, which closes it at once.
        placed = [event for event in following.events if isinstance(event, Placement)]
        mistakes = tuple(findings([*self.position.open, *placed]))
        return (*self.uncalled, mistakes) if mistakes else self.uncalled


# Timelines by game, so that nothing is replayed from the deal twice. Moves use the first of these
# caches, and replays the second.
_latest: LRUCache[str, list[Moment]] = LRUCache(MAX_RUNNING_GAMES)
_whole: LRUCache[str, list[Moment]] = LRUCache(MAX_MOMENTS_KEPT, getsizeof=len)
_lock = threading.Lock()


def moments(game: Game, since: int = 0) -> list[Moment]:
    """The game at a version, by default the deal, and then after each later move."""
    caches = (_latest, _whole) if game.status == Status.PLAYING else (_whole,)
    with _lock:
        kept = filter(None, (cache.get(game.pk) for cache in caches))
        timeline = next((each for each in kept if each[0].version <= since), None)
    if timeline is None or timeline[-1].version < game.version:
        timeline = [*timeline] if timeline else [_dealt(game)]
        for move in game.moves.filter(number__gte=timeline[-1].version, number__lt=game.version):
            timeline.append(timeline[-1].after(move))
        transaction.on_commit(partial(_keep, game, timeline, since))
    first = timeline[0].version
    return timeline[since - first : game.version - first + 1]


def moment_at(game: Game, version: int) -> Moment:
    return moments(game, since=version)[0]


def remember(game: Game, moment: Moment) -> None:
    """Keep the moment that a move has led to, once it is committed."""

    def keep() -> None:
        with _lock:
            known = _latest.pop(game.pk, [])
            if game.status == Status.PLAYING:
                follows = known and known[-1].version + 1 == moment.version
                _latest[game.pk] = [*known, moment][-LATEST_MOMENTS:] if follows else [moment]

    transaction.on_commit(keep)


def _keep(game: Game, timeline: list[Moment], wanted_from: int) -> None:
    is_running = game.status == Status.PLAYING
    latest = timeline[-LATEST_MOMENTS:]
    with _lock:
        if is_running:
            _latest[game.pk] = latest
        if timeline[0].version == 0 and not (is_running and latest[0].version <= wanted_from):
            _whole[game.pk] = timeline


def _dealt(game: Game) -> Moment:
    return Moment(rules.deal(Deal.objects.get(game=game).cards, game.seat_count))
