"""Writing accounts and games straight into a site's database, as play would have left them."""

import json
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from games import rules
from games.models import Actor, Deal, Game, Move, Pace, Seat, Status
from games.play import results, standing
from games.play.history import Moment
from games.play.table import Table
from games.rules.actions import write_action
from games.rules.cards import write_cards
from games.rules.record import commit_to
from zouave_site.accounts import names
from zouave_site.accounts.models import User

from .scripts import Script

PACE = Pace.THREE_DAYS  # a live table would make everyone wait two seconds a turn


def accounts(count: int) -> list[User]:
    first = User.objects.count()
    usernames = [f"Player {number}" for number in range(first, first + count)]
    return User.objects.bulk_create(
        User(username=name, name_key=names.key(name), password=make_password(None))
        for name in usernames
    )


def sign_in(users: Sequence[User]) -> list[str]:
    """A session key for each. Checking passwords would take longer than the whole benchmark."""
    store = SessionStore()
    expiry = store.get_expiry_date()
    sessions = [
        Session(secrets.token_hex(16), store.encode(_session_of(user)), expiry) for user in users
    ]
    return [session.pk for session in Session.objects.bulk_create(sessions)]


def _session_of(user: User) -> dict[str, object]:
    return {
        auth.SESSION_KEY: str(user.pk),
        auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
        auth.HASH_SESSION_KEY: user.get_session_auth_hash(),
        "used": int(time.time()),
    }


@dataclass
class Batch:
    """Games to be saved together."""

    games: list[Game] = field(default_factory=list)
    deals: list[Deal] = field(default_factory=list)
    seats: list[Seat] = field(default_factory=list)
    played: list[tuple[Game, Script]] = field(default_factory=list)

    def add(
        self, script: Script, version: int, users: Sequence[User], at: datetime, *, listed: bool
    ) -> Game:
        """A game whose first `version` actions were made by `at`."""
        salt = secrets.token_hex(16)
        game = Game(
            host_id=users[0].pk,
            seat_count=script.seat_count,
            deck_size=len(script.deck),
            pace=PACE,
            listed=listed,
            commitment=commit_to(script.deck, salt),
            version=version,
            revision=version + script.seat_count,
            created_at=at - timedelta(days=1),
            started_at=at - timedelta(days=1),
            moved_at=at,
        )
        seen = {"seen_version": version, "seen_at": at, "has_played": True}
        seats = [
            Seat(game_id=game.pk, number=number, user_id=user.pk, **seen)
            for number, user in enumerate(users)
        ]
        if version < len(script.actions):
            game.status, game.turn = Status.PLAYING, script.turns[version]
            game.awaited = game.turn
            game.deadline = game.due_at = at + PACE.duration
            table = Table(game, seats)
            table.advance(_moments(script)[version])
            standing.copy(table)
        else:
            _finish(game, seats, script)
        self.games.append(game)
        self.deals.append(Deal(game_id=game.pk, deck=write_cards(script.deck), salt=salt))
        self.seats += seats
        self.played.append((game, script))
        return game

    @transaction.atomic
    def save(self) -> None:
        Game.objects.bulk_create(self.games)
        Deal.objects.bulk_create(self.deals)
        Seat.objects.bulk_create(self.seats)
        # A model instance for each move would take most of the benchmark's time.
        columns = "game_id, number, written, actor, at"
        insert = f"INSERT INTO {Move._meta.db_table} ({columns}) VALUES (%s, %s, %s, %s, %s)"
        actor = Actor.PLAYER.value
        with connection.cursor() as cursor:
            for game, script in self.played:
                game_id, at = game.pk, connection.ops.adapt_datetimefield_value(game.moved_at)
                moves = enumerate(_written(script)[: game.version])
                cursor.executemany(insert, [(game_id, n, text, actor, at) for n, text in moves])


def _finish(game: Game, seats: list[Seat], script: Script) -> None:
    order, calls = script.end.order, list(script.end.calls)
    assert order
    game.status, game.ended_at = Status.OVER, game.moved_at
    game.rated = Game.Rated.COUNTED if game.listed else Game.Rated.NO
    for number, seat in enumerate(seats):
        seat.ended_at, seat.place = game.ended_at, order.index(number) + 1
        seat.right_calls, seat.false_calls, seat.times_zouaved = results.count_calls(calls, number)
        seat.game = game
    results.copy_result(Table(game, seats))


@lru_cache
def _moments(script: Script) -> list[Moment]:
    dealt = rules.deal(script.deck, script.seat_count)
    return [Moment(position) for position in rules.positions(dealt, script.actions)]


@lru_cache
def _written(script: Script) -> list[str]:
    return [json.dumps(write_action(action)) for action in script.actions]


def tables(starts: list[tuple[Script, int]]) -> list[tuple[str, list[str]]]:
    """A listed game for each script and version: its id, and its players' session keys.
    Every game has new players, which keeps each of them within the site's rate limits."""
    users = accounts(sum(script.seat_count for script, _ in starts))
    players = iter(zip(users, sign_in(users), strict=True))
    batch, made = Batch(), []
    for script, version in starts:
        seated, keys = zip(*(next(players) for _ in range(script.seat_count)), strict=True)
        made.append((batch.add(script, version, seated, timezone.now(), listed=True).pk, [*keys]))
    batch.save()
    return made


def visitors(count: int) -> list[str]:
    return sign_in(accounts(count))
