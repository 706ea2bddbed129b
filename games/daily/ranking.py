"""How runs compare: among everyone, and among the people whom a player knows."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import F, QuerySet, Value
from django.utils.translation import gettext as _

from games.models import Block, Membership, Run, Seat
from zouave_site.accounts.models import User

LEADERS = 20
LATEST = 200  # games and links: older ones are left out, to keep the list short


@dataclass(frozen=True)
class Ranked:
    rank: int
    run: Run

    @property
    def came(self) -> str:
        """The player's place in their own game."""
        return {1: _("1st"), 2: _("2nd"), 3: _("3rd")}[self.run.place or 0]


@dataclass(frozen=True)
class Ranking:
    usual: list[Ranked]
    with_extra_time: list[Ranked]

    @property
    def lists(self) -> list[tuple[str, list[Ranked]]]:
        titled = (("", self.usual), (_("With extra time"), self.with_extra_time))
        return [(title, ranked) for title, ranked in titled if ranked]


def of_everyone(day: date) -> Ranking:
    usual, extra = (
        _peers(day, extra_time).select_related("user").order_by("score")[:LEADERS]
        for extra_time in (False, True)
    )
    return Ranking(_ranked(usual), _ranked(extra))


def of_people_known_to(user: User, day: date) -> Ranking | None:
    """The ranking of a player and the people they know, once one of those has finished."""
    runs = [run for run in _runs_of({user.pk, *known_to(user)}, day) if run.user.is_active]
    if all(run.user_id == user.pk for run in runs):
        return None
    whole = _ranking_of(runs)
    return Ranking(_leaders_and(user, whole.usual), _leaders_and(user, whole.with_extra_time))


def among(user_ids: Iterable[int], day: date) -> Ranking:
    return _ranking_of(_runs_of(user_ids, day))


def rank_of(run: Run) -> int | None:
    if run.unranked:
        return None
    return _peers(run.date, run.extra_time).filter(score__lt=run.score).count() + 1


def _runs_of(user_ids: Iterable[int], day: date) -> list[Run]:
    # Sifted and sorted here, or the database would walk the whole day's ranking to find these few.
    found = Run.objects.filter(user__in=user_ids, date=day).select_related("user")
    ranked = (run for run in found if run.is_finished and not run.unranked)
    return sorted(ranked, key=lambda run: run.score or 0)


def _ranking_of(best_first: list[Run]) -> Ranking:
    return Ranking(
        _ranked(run for run in best_first if not run.extra_time),
        _ranked(run for run in best_first if run.extra_time),
    )


def _leaders_and(user: User, rows: list[Ranked]) -> list[Ranked]:
    return rows[:LEADERS] + [row for row in rows[LEADERS:] if row.run.user_id == user.pk]


def _peers(day: date, extra_time: bool) -> QuerySet[Run]:
    # SQLite uses the index only if the boolean is wrapped in `Value`.
    runs = Run.objects.finished().filter(date=day, extra_time=Value(extra_time))
    return runs.filter(unranked=Value(False))


def _ranked(best_first: Iterable[Run]) -> list[Ranked]:
    # Ties share a rank.
    ranked: list[Ranked] = []
    for position, run in enumerate(best_first, 1):
        is_tie = ranked and ranked[-1].run.score == run.score
        ranked.append(Ranked(ranked[-1].rank if is_tie else position, run))
    return ranked


def known_to(user: User) -> set[int]:
    """Circle-mates, rivals, and both ends of a shared link, less anyone with a block either way."""
    circles = user.memberships.joined().values("circle")
    played = user.seats.on_record().filter(game__started_at__isnull=False)
    games = played.order_by(F("ended_at").desc(nulls_first=True)).values("game")[:LATEST]
    rivals = Seat.objects.filter(game__in=games).exclude(user=None).order_by()
    followed = user.runs.exclude(challenge=None).order_by("-date")
    followers = Run.objects.filter(challenge__in=user.runs.exclude(share_token=None))
    known = {
        *Membership.objects.joined().filter(circle__in=circles).values_list("user", flat=True),
        *rivals.values_list("user", flat=True),
        *followed.values_list("challenge__user", flat=True)[:LATEST],
        *followers.order_by("-pk").values_list("user", flat=True)[:LATEST],
    }
    return known - Block.objects.avoided_by(user.pk) - {user.pk}
