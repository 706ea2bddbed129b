"""Ratings, worked out in the background from listed games of people only."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, Q, QuerySet, Value
from django.utils import timezone
from openskill.models import PlackettLuce

from games.models import Game, Ladder, Rating, Seat
from games.models.players import MIN_GAMES, MIN_RIVALS
from games.play.table import Table
from games.table import publishing
from games.table.signals import Overlay
from zouave_site.accounts.models import User

BATCH = 200
MAX_HISTORY = 50  # points on a profile's chart
LISTED_FOR = timedelta(days=90)  # after a player's last rated game
FIRST_POINTS = 1000
Rated = Game.Rated
Changes = dict[tuple[str, int], int]  # in points, by game and player

_model = PlackettLuce()


class RatedGame(NamedTuple):
    game_id: str
    places: dict[int, int]  # of those who played a card, by their ids
    ended_at: datetime


def leaders(*, provisional: bool) -> QuerySet[Rating]:
    current = Rating.objects.filter(
        provisional=Value(provisional),  # see GameQuerySet
        played_at__gt=timezone.now() - LISTED_FOR,
        user__is_active=True,
    )
    return current.select_related("user").defer("history").order_by("-points", "user")


def overlay(table: Table, **kwargs: object) -> Overlay | None:
    """An ending's line on its rating: the change, or why there is none."""
    game = table.game
    if not (game.kind.is_on_record and game.started_at and game.ended_at):
        return None
    # A match is rated once, at the deal that ended it.
    seats = (seat for seat in table.all_seats if seat.final_place)
    context = {"has_bots": table.has_bots, "rated": {seat.user_id: seat for seat in seats}}
    return Overlay("players/table.jinja", context)


def update() -> bool:
    """Rebuild the ratings if they are stale, or a counted game was voided;
    otherwise count newly finished games."""
    is_stale = Ladder.objects.filter(is_stale=True).exists()
    if not (is_stale or Game.objects.filter(rated__in=[Rated.DUE, Rated.REVOKED]).exists()):
        return False
    revision = Ladder.objects.get_or_create(pk=1)[0].revision
    if (revoked := _games(Rated.REVOKED)) or is_stale:
        ratings: dict[int, Rating] = {}
        _rate(ratings, _results(Game.objects.filter(rated=Rated.COUNTED)))
        _save(revision, ratings, {}, revoked, was=Rated.REVOKED, now=Rated.NO)
    else:
        due = _games(Rated.DUE)
        results = list(_results(Game.objects.filter(pk__in=due)))
        players = Rating.objects.in_bulk({user_id for one in results for user_id in one.places})
        changes = _rate(players, results)
        _save(revision, players, changes, due, was=Rated.DUE, now=Rated.COUNTED)
    return True


def _games(rated: str) -> list[str]:
    games = Game.objects.filter(rated=rated).order_by("ended_at", "pk")
    return list(games.values_list("pk", flat=True)[:BATCH])


def _results(games: QuerySet[Game]) -> Iterator[RatedGame]:
    """These games, in the order in which they ended."""
    seats = Seat.objects.filter(game__in=games, has_played=True).order_by(
        "ended_at", "game_id", "final_place"
    )
    rows = seats.values_list("game", "ended_at", "user", "final_place").iterator()
    for (game_id, ended_at), players in groupby(rows, key=itemgetter(0, 1)):
        yield RatedGame(game_id, {row[2]: row[3] or 0 for row in players}, ended_at)


def _rate(ratings: dict[int, Rating], results: Iterable[RatedGame]) -> Changes:
    """Update these ratings by each game in turn, and return what each game changed."""
    changes = {}
    for game_id, places, ended_at in results:
        for user_id in places:
            if user_id not in ratings:
                ratings[user_id] = Rating(
                    user_id, mu=_model.mu, sigma=_model.sigma, points=FIRST_POINTS, games=0
                )
        players = [ratings[user_id] for user_id in places]
        before = [[_model.rating(player.mu, player.sigma)] for player in players]
        after = _model.rate(before, ranks=list(places.values()))
        for player, (skill,) in zip(players, after, strict=True):
            player.mu, player.sigma = skill.mu, skill.sigma
            points = round(FIRST_POINTS + 40 * skill.ordinal())
            changes[game_id, player.user_id], player.points = points - player.points, points
            player.games, player.played_at = player.games + 1, ended_at
            player.history = _thinned([*player.history, _point(player)])
            player.rivals = sorted({*player.rivals, *places} - {player.user_id})[:MIN_RIVALS]
            player.provisional = player.games < MIN_GAMES or len(player.rivals) < MIN_RIVALS
    return changes


def _point(rating: Rating) -> list[object]:
    return [rating.games, rating.played_at.date().isoformat(), rating.points]


def _thinned(history: list[list[Any]]) -> list[list[Any]]:
    """Drop the point whose neighbours are closest, so that the rest stay evenly spread."""
    if len(history) <= MAX_HISTORY:
        return history
    crowded = min(range(1, len(history) - 1), key=lambda n: history[n + 1][0] - history[n - 1][0])
    return history[:crowded] + history[crowded + 1 :]


@transaction.atomic
def _save(
    revision: int,
    ratings: dict[int, Rating],
    changes: Changes,
    game_ids: list[str],
    *,
    was: str,
    now: str,
) -> None:
    first_to_save = Ladder.objects.filter(revision=revision).update(
        revision=F("revision") + 1, is_stale=False
    )
    games = Game.objects.filter(pk__in=game_ids)
    deals = Game.objects.filter(Q(pk__in=game_ids) | Q(match__in=games.values("match"))).lock()
    marked = games.filter(rated=was).update(rated=now)
    if not first_to_save or marked != len(game_ids):  # another server, or a void, got in first
        transaction.set_rollback(True)
        return
    stale = Rating.objects.all() if was == Rated.REVOKED else Rating.objects.filter(pk__in=ratings)
    stale.delete()
    Rating.objects.bulk_create(ratings.values())
    stale.filter(user__deleted=True).update(history=[])  # it went with their account
    for (game_id, user_id), change in changes.items():
        Seat.objects.filter(game=game_id, user=user_id, user__deleted=False).update(
            rating_change=change
        )
    publishing.redraw(list(deals.values_list("pk", flat=True)))  # their endings show it


def head_to_head(player: User, rival: User) -> dict[str, int]:
    """How often each finished before the other. Two runs along an index take half the time of
    looking up the rival's seat in each game."""
    own, theirs = _places(player), _places(rival)
    leads = [theirs[game] - place for game, place in own.items() if game in theirs]
    return {"ahead": sum(lead > 0 for lead in leads), "behind": sum(lead < 0 for lead in leads)}


def _places(player: User) -> dict[str, Any]:
    return dict(player.seats.with_a_result().order_by().values_list("game", "final_place"))
