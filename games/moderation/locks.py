"""Taking every lock that a ruling or a sanction needs, in the site's one order."""

from collections.abc import Collection
from operator import attrgetter

from django.db import transaction
from django.db.models import Q

from games.models import Circle, Dispute, Game, Invitation, Seat
from zouave_site.accounts.models import User


def lock_players(players: Collection[User], case: Dispute | None = None) -> None:
    """Lock these players with their games and the circles that they organise, and read them afresh.

    A player's row is locked last, and until then they can be dealt another game or be handed a
    circle. To lock that afterwards could deadlock, so we let everything go and begin again."""
    while True:
        with transaction.atomic():
            games, circles = _games_and_circles(players)
            Game.objects.filter(Q(pk__in=games) | Q(pk=case.game_id if case else None)).lock()
            if case and not case.game_id:
                lock_case(case)
            wanted = Q(pk__in=circles) | Q(pk=case.circle_id if case else None)
            list(Circle.objects.filter(wanted).select_for_update(no_key=True).order_by("pk"))
            for player in sorted(players, key=attrgetter("pk")):
                User.objects.lock(player)
            if _games_and_circles(players) == (games, circles):
                return
            transaction.set_rollback(True)


def lock_case(case: Dispute) -> None:
    """For a case that has no game. Its ruling may answer other reports of the same circle or
    player, so they are locked with it."""
    if case.circle_id:
        alike = Q(circle=case.circle_id)
    else:
        alike = Q(kind=Dispute.Kind.PLAYER, other_party=case.other_party_id)
    list(Dispute.objects.open().filter(alike).select_for_update(no_key=True).order_by("pk"))


def _games_and_circles(players: Collection[User]) -> tuple[set[str], set[int]]:
    seated = Seat.objects.filter(user__in=players).values_list("game", flat=True)
    invited = Invitation.objects.filter(user__in=players).values_list("game", flat=True)
    circles = Circle.objects.filter(organiser__in=players).values_list("pk", flat=True)
    return {*seated, *invited}, set(circles)
