"""Taking every lock that a change to a player or a ruling needs, in the site's one order.

On PostgreSQL that order is the ladder, games, their seats, cases, circles, seasons and then
players, each by id. SQLite takes its one write lock when a transaction begins, and writers queue
for it. A unique move number backs both up."""

from collections.abc import Collection
from operator import attrgetter
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from games.models import Circle, Dispute, Game, Invitation, Membership, Seat
from games.models.moderation import lock_rows
from zouave_site.accounts.models import User


class Ties(NamedTuple):
    """The ids of what some players have a part in."""

    games: set[str]
    cases: set[int]
    circles: set[int]


def lock_players(players: Collection[User], case: Dispute | None = None) -> None:
    """Lock these players with their games, cases and circles, and read them afresh.

    A player's row is locked last, and until then they can be dealt another game or join a circle.
    To lock that afterwards could deadlock, so we let everything go and begin again."""
    while True:
        with transaction.atomic():
            ties = _ties(players, case)
            Game.objects.filter(pk__in=ties.games).lock()
            lock_rows(Dispute.objects.filter(pk__in=ties.cases))
            lock_rows(Circle.objects.filter(pk__in=ties.circles))
            for player in sorted(players, key=attrgetter("pk")):
                User.objects.lock(player)
            if _ties(players, case) == ties:
                return
            transaction.set_rollback(True)


def lock_case(case: Dispute) -> None:
    """Lock a case that has no game, with those that its ruling may answer."""
    lock_rows(Dispute.objects.filter(_answered_together(case)))


def _answered_together(case: Dispute) -> Q:
    """The open reports of the same circle or player."""
    if case.circle_id:
        return Q(state=Dispute.State.OPEN, circle=case.circle_id)
    return Q(state=Dispute.State.OPEN, kind=Dispute.Kind.PLAYER, other_party=case.other_party_id)


def _ties(players: Collection[User], case: Dispute | None) -> Ties:
    games = {
        *Seat.objects.filter(user__in=players).values_list("game", flat=True),
        *Invitation.objects.filter(user__in=players).values_list("game", flat=True),
    }
    circles = set(Membership.objects.filter(user__in=players).values_list("circle", flat=True))
    cases = Q(raised_by__in=players) | Q(other_party__in=players)
    if case and case.game:
        games.update(case.game.all_deals().values_list("pk", flat=True))
    elif case:
        cases |= _answered_together(case)
    if case and case.circle_id:
        circles.add(case.circle_id)
    return Ties(games, set(Dispute.objects.filter(cases).values_list("pk", flat=True)), circles)
