"""A site with a past. Most of it grows with the number of games, but what the measured player
and the moderator see is the same at any size."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

from games.models import Dispute, Game, Rating, Seat, Statement
from games.moderation import disputes
from games.play import deadlines
from zouave_site.accounts.models import User

from . import circles_and_runs, scripts, seed
from .copies import copy_games
from .scripts import Script

# Packs and seats, as the form suggests them: slow games have the short pack.
SETUPS = [(28, 2), (28, 2), (28, 3), (28, 4), (40, 3), (52, 4)]
GAMES_A_PLAYER = 10
RUNNING, WAITING, DISPUTED, LISTED = 0.05, 0.005, 0.03, 0.5  # shares of the games
MIN_PLAYERS, MIN_WAITING = 250, 25  # enough to fill the leaderboard and the lobby
OWN_RUNNING, OWN_FINISHED, OPEN_CASES = 8, 40, 30
SAMPLE = 1000  # games that are saved one by one; the rest are copies, among other players


@dataclass(frozen=True)
class Keys:
    player: str
    moderator: str
    circle_address: str


def build(games: int) -> Keys:
    with connection.cursor() as cursor:  # for this connection alone, and not the server's
        cursor.execute("PRAGMA synchronous=OFF")
        cursor.execute("PRAGMA cache_size=-200000")
    player, moderator = seed.accounts(2)
    moderator.is_staff = moderator.is_superuser = True
    moderator.save()
    community = Community(max(MIN_PLAYERS, games // GAMES_A_PLAYER))
    community.add_own_games(player)
    community.add_open_cases()
    community.add_waiting(max(MIN_WAITING, int(games * WAITING)))
    samples, rest = divmod(games - Game.objects.count(), SAMPLE)
    community.add_history(rest)
    if samples:
        community.repeat(community.add_history(SAMPLE), samples - 1)
    circle_address = circles_and_runs.add(player, community.users, games)
    Statement.objects.bulk_create(
        Statement(dispute=case, author_id=case.raised_by_id, text="My finger slipped.")
        for case in Dispute.objects.all()
    )
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    connection.close()
    return Keys(*seed.sign_in([player, moderator]), circle_address)


class Community:
    def __init__(self, players: int) -> None:
        self.dice = dice = random.Random(0)
        self.now = timezone.now()
        self.scripts = [scripts.play(dice, scripts.fallible, *setup) for setup in SETUPS * 8]
        self.users = seed.accounts(players)
        seed.sign_in(self.users)
        Rating.objects.bulk_create(self._rating(user) for user in self.users)

    def add_own_games(self, player: User) -> None:
        batch = seed.Batch()
        for number in range(OWN_RUNNING + OWN_FINISHED):
            script = self.scripts[number % len(self.scripts)]
            users = [player, *self.users[: script.seat_count - 1]]
            version = len(script.actions) // (2 if number < OWN_RUNNING else 1)
            batch.add(script, version, users, self.now - timedelta(hours=number), listed=True)
        batch.save()

    def add_open_cases(self) -> None:
        batch, cases = seed.Batch(), []
        with_calls = [script for script in self.scripts if script.end.calls]
        for script in self.dice.choices(with_calls, k=OPEN_CASES):
            users = self.dice.sample(self.users, script.seat_count)
            game = batch.add(script, len(script.actions), users, self._ago(days=5), listed=True)
            cases.append(self._case(game, script, users))
        batch.save()
        Dispute.objects.bulk_create(cases)

    def add_waiting(self, count: int) -> None:
        batch = seed.Batch()
        for host in self.dice.choices(self.users, k=count):
            game = Game(
                host=host, seat_count=3, deck_size=28, listed=True, created_at=self._ago(days=5)
            )
            game.deadline = game.due_at = game.created_at + deadlines.INVITATION_LASTS
            batch.games.append(game)
            batch.seats.append(Seat(game=game, user=host))
        batch.save()

    def add_history(self, count: int) -> list[str]:
        batch, cases, dice = seed.Batch(), [], self.dice
        for script in dice.choices(self.scripts, k=count):
            users, listed = dice.sample(self.users, script.seat_count), dice.random() < LISTED
            if dice.random() < RUNNING:
                version = dice.randrange(len(script.actions))
                batch.add(script, version, users, self._ago(days=2), listed=listed)
                continue
            game = batch.add(script, len(script.actions), users, self._ago(days=700), listed=listed)
            if script.end.calls and dice.random() < DISPUTED:
                case = self._case(game, script, users)
                case.state, case.closed_at = Dispute.State.RULED, case.opened_at
                case.ruling, case.reason = Dispute.Ruling.UPHOLD, "The call was fair."
                cases.append(case)
        batch.save()
        Dispute.objects.bulk_create(cases)
        return [game.pk for game in batch.games]

    def repeat(self, game_ids: list[str], times: int) -> None:
        players = range(self.users[0].pk, self.users[-1].pk + 1)
        for number in range(times):
            shift = self.dice.randrange(len(players))
            copy_games(game_ids, suffix=f"{number:04}", players=players, shift=shift)

    def _rating(self, user: User) -> Rating:
        mu, sigma = self.dice.gauss(25, 4), self.dice.uniform(2, 6)
        points = round(1000 + 40 * (mu - 3 * sigma))
        games = self.dice.randint(1, 30)
        return Rating(user.pk, mu, sigma, points, games, provisional=games < 10)

    def _case(self, game: Game, script: Script, users: list[User]) -> Dispute:
        call = script.end.calls[0]
        return Dispute(
            kind=Dispute.Kind.CALL,
            game=game,
            call=call.number,
            ground=Dispute.Ground.SLIP,
            raised_by=users[call.zouaved],
            other_party=users[call.by if call.finding else call.accused],
            opened_at=game.moved_at,
            lapses_at=game.moved_at + disputes.LAPSES_AFTER,
        )

    def _ago(self, *, days: int) -> datetime:
        return self.now - timedelta(days=self.dice.uniform(0, days))
