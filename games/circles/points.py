"""What a season's table gives its players, and how those points add up."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from django.db.models import Count, Q, Sum
from django.utils import timezone

from games.models import Actor, Fate, Game, Move, Pace, Score, Season, Seat
from games.play import results
from games.play.table import Table
from zouave_site.accounts.models import User

FOR_A_WIN = 12  # which the places at a table of up to five divide evenly


@dataclass(frozen=True)
class Standing:
    user: User
    rank: int  # level points share one
    points: float
    wins: int


def award(table: Table) -> None:
    """Store what a game gives each of its players, as it stands."""
    scores = Score.objects.filter(game=table.game.first_deal_id)
    scores.update(points=0, won=False, played=False)
    finishes, absent = results.as_it_stands(table).finishes, _absent(table.game)
    sharing = Counter(finish.place for finish in finishes)
    for finish in finishes:
        if finish.seat.user_id not in absent:
            beaten = len(finishes) - finish.place - (sharing[finish.place] - 1) / 2
            scores.filter(user=finish.seat.user_id or 0).update(
                points=FOR_A_WIN * beaten / (len(finishes) - 1),
                won=finish.fate == Fate.WON,
                played=True,
            )


def _absent(game: Game) -> set[int | None]:
    """Those for whom the clock or a stand-in took most of their turns, over all the deals. Holding
    a deal up for longer than a turn, as a holiday can, counts as one turn missed."""
    players, in_person = {}, Counter[int | None]()
    for seat in Seat.objects.filter(game__in=game.all_deals()).select_related("game"):
        players[seat.game_id, seat.number] = seat.user_id
        is_overdue = seat.game.moved_at + Pace(game.pace).duration < timezone.now()
        in_person[seat.user_id] -= seat.is_awaited and is_overdue and not seat.ended_at
    lifts = Move.objects.filter(game__in=game.all_deals(), written__do="lift")
    for deal, written, actor in lifts.values_list("game", "written", "actor"):
        in_person[players[deal, written["seat"]]] += 1 if actor == Actor.PLAYER else -1
    return {user_id for user_id, balance in in_person.items() if balance < 0}


def standings(season: Season, users: Iterable[User] | None = None) -> list[Standing]:
    """The table of a season's rounds: of these players, or else of all who are on it. Level points
    go by wins, and then by lot."""
    totals = season.scores.filter(game__round__isnull=False).values_list("user")
    rows = {
        user_id: figures
        for user_id, *figures in totals.annotate(
            total=Sum("points", default=0.0),
            wins=Count("pk", filter=Q(won=True)),
        )
    }
    on_it = User.objects.filter(pk__in=rows) if users is None else users
    ordered = sorted(
        (user for user in on_it if user.pk in rows),
        key=lambda user: (*rows[user.pk], Random(f"{season.token} {user.pk}").random()),
        reverse=True,
    )
    points = [rows[user.pk][0] for user in ordered]
    return [Standing(user, points.index(rows[user.pk][0]) + 1, *rows[user.pk]) for user in ordered]
