"""Filling a site's database. The site's own code deals each game and makes its last move, so the
rows are those that play leaves. A long past is made of copies of such games."""

import random
import time
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.utils import timezone

from games.circles import rounds
from games.lobby import dealing
from games.models import (
    Actor,
    Circle,
    Deal,
    Game,
    Match,
    Membership,
    Message,
    Move,
    Notice,
    Run,
    Score,
    Seat,
)
from games.models.game import new_game_id
from games.play import writer
from games.players import counting, ratings
from games.rules import Action
from games.rules.actions import write_action
from games.rules.cards import Pile
from zouave_site.accounts import names
from zouave_site.accounts.models import User

from . import scripts

GLANCE = {"glance": True, "snap": Game.Snap.FIVE}


def accounts(count: int) -> list[User]:
    """Players who joined at some time in the last two years."""
    first, now = User.objects.count(), timezone.now()
    joined = {
        f"Player {n}": now - timedelta(days=n * 97 % 730) for n in range(first, first + count)
    }
    return User.objects.bulk_create(
        User(username=name, name_key=names.key(name), password=make_password(None), date_joined=at)
        for name, at in joined.items()
    )


def sign_in(user: User) -> str:
    """A session key. Checking passwords would take longer than the whole benchmark."""
    session = SessionStore()
    session[auth.SESSION_KEY], session["used"] = str(user.pk), int(time.time())
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key


def deal(users: Sequence[User], deck: Pile = (), **setup: object) -> Game:
    game = Game(host=users[0], deck_size=len(deck) or Game.DeckSize.TO_SEVEN, **setup)
    return dealing.open_dealt(game, [Seat(user=user) for user in users], deck)


def advance(game: Game, actions: list[Action]) -> None:
    """Make the first actions of a game that has just been dealt."""
    if not actions:
        return
    Move.objects.bulk_create(
        Move(game=game, number=number, written=write_action(action), actor=Actor.PLAYER)
        for number, action in enumerate(actions[:-1])
    )
    Game.objects.filter(pk=game.pk).update(version=len(actions) - 1)
    game.seats.update(has_played=True, seen_version=len(actions))
    with writer.editing(game.pk) as table:
        writer.act(table, actions[-1], Actor.PLAYER)


def play(game: Game, share: float = 1) -> Game:
    """Play this share of each deal."""
    for each in game.all_deals():
        actions = scripts.play(each.deal.cards, each.seat_count, random.Random(0)).actions
        advance(each, actions[: int(len(actions) * share)])
    return game


@transaction.atomic
def tables(starts: list[scripts.Start]) -> list[tuple[str, list[str]]]:
    """A listed game for each start: its id, and its players' session keys. Every game has new
    players, which keeps each of them within the site's rate limits."""
    made = []
    for script, version in starts:
        game = deal(users := accounts(4), script.deck, listed=True)
        advance(game, script.actions[:version])
        made.append((game.pk, [sign_in(user) for user in users]))
    return made


def circle(members: list[User], **setup: object) -> Circle:
    made = Circle.objects.create(name="A club", organiser=members[0], **setup)
    Membership.objects.bulk_create(Membership(circle=made, user=user) for user in members)
    return made


def club(members: list[User], seasons: int, length: int) -> Circle:
    """A circle with this many seasons behind it, and the first round of the next being played."""
    made = circle(members, season_rounds=length)
    for number in range(1, length + 1):
        rounds.deal(made, members[0], number)
        while game := made.games.filter(ended_at=None).first():  # the last round leads to a final
            play(game)
    first = made.seasons.get()
    for number in range(2, seasons + 1):
        season = made.seasons.create(number=number, length=length, dealt=length, stage=first.stage)
        season.champions.set(first.champions.all())
        for game in first.games.filter(deal_number=1):
            copy(game, days_ago=seasons - number, season_id=season.pk)
    rounds.deal(made, members[0], length + 1)
    return made


def copy(game: Game, users: Sequence[User] = (), days_ago: float = 0, **changes: object) -> str:
    """Copy a game, with `users` for its people, and `changes` to any row with such a field."""
    rows = _rows_of(game)
    ids = {row["id"]: new_game_id() for row in rows[Game]}
    people = dict(zip((row["user_id"] for row in rows[Seat]), (u.pk for u in users), strict=False))

    def changed(name: str, value: object) -> object:
        if isinstance(value, datetime) and name not in changes:
            return value - timedelta(days=days_ago)
        if name in ("user_id", "host_id", "author_id"):
            return people.get(value, value)
        if name in ("id", "game_id", "match_id", "first_deal_id"):
            return ids.get(value)
        return changes.get(name, value)

    for model, its in rows.items():
        model.objects.bulk_create(model(**{k: changed(k, v) for k, v in r.items()}) for r in its)
    return ids[game.pk]


@cache
def _rows_of(game: Game) -> dict[type, list[dict]]:
    deals = game.all_deals()
    found = {Game: deals, Match: Match.objects.filter(first_deal=game)}
    found |= {m: m.objects.filter(game__in=deals) for m in (Deal, Seat, Move, Message, Score, Run)}
    return {model: list(rows.order_by("pk").values()) for model, rows in found.items()}


def settle(*counted: User) -> None:
    """Rate every game, put all news away, and count the games of these players' profiles."""
    Seat.objects.exclude(user__in=counted).update(count_at=None)
    while ratings.update() or Seat.objects.exclude(count_at=None).exists():
        counting.count_due()
    Notice.objects.all().delete()
