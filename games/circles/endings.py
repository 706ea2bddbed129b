"""What a game's result does to its circle."""

from typing import Any

from django.db.models import Exists, OuterRef, Q

from games.models import Circle, Fate, Game, Seat
from games.play.table import Table
from games.table import publishing

from . import notices, schedule, seasons


def note_result(table: Table, *, is_first: bool, **kwargs: Any) -> None:
    game = table.game
    if not (game.company_id and game.holds_the_result):
        return
    # Of two games that end at once, the second to get the lock sees that the first is over.
    circle = Circle.objects.select_for_update(no_key=True).get(pk=game.company_id)
    _move_fez(circle, game if is_first else None)
    if is_first and game.circle_id and not game.void:
        _sit_out_absentees(circle, game)
    if game.season_id:
        seasons.note_result(circle, table, is_first=is_first)
        schedule.plan(circle)
    publishing.refresh_homes(circle.memberships.joined().values_list("user", flat=True))


def _move_fez(circle: Circle, just_ended: Game | None) -> None:
    """Put it on whoever lost the latest game that had a loser. One in one room counts if a member
    lost it."""
    members = circle.memberships.joined().values("user")
    at_stake = Q(game__circle=circle) | Q(game__evening__circle=circle, user__in=members)
    lost = (just_ended.seats if just_ended else Seat.objects).filter(at_stake, fate=Fate.ZOUAVED)
    latest = lost.order_by("-ended_at").values_list("game", flat=True).first()
    if latest or not just_ended:
        own = lost.filter(game=latest or "", user=OuterRef("user"))
        circle.memberships.update(wears_fez=Exists(own))


def _sit_out_absentees(circle: Circle, game: Game) -> None:
    """Those who missed every turn of a game sit out, until they ask to be dealt in."""
    absent = Seat.objects.filter(game__in=game.all_deals(), lapses__gt=0, has_played=False)
    members = circle.memberships.joined().filter(user__in=absent.values("user"), dealt_in=True)
    notices.SatOut.post(circle, list(members.values_list("user", flat=True)))
    members.update(dealt_in=False)
