"""Puts each stored circle's past months on its roll as they stand, and its honours on its members.
The round that it is playing gets a season numbered 0, so that the next round still waits for it."""

from collections import defaultdict
from datetime import UTC, date, timedelta
from fractions import Fraction
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q, Sum
from django.db.models.functions import TruncMonth
from django.utils import timezone

DEALING_TOOK = timedelta(seconds=10)


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    circles, seats = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Circle", "Seat")
    )
    for circle in circles.exclude(organiser=None):
        _crown_months(circle, seats)
        _put_on_the_fez(circle, seats)
        if circle.dealt_at:
            _keep_round_in_play(circle)


def _crown_months(circle: Any, seats: Any) -> None:
    members = circle.memberships.filter(state="joined", user__is_active=True)
    this_month = timezone.now().replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    scored = seats.filter(
        game__circle=circle,
        game__ended_at__lt=this_month,
        final_place__isnull=False,
        user__in=members.values("user"),
    )
    totals = scored.values_list(TruncMonth("game__ended_at", tzinfo=UTC), "user").order_by()
    shares: dict[date, dict[int, Fraction]] = defaultdict(dict)
    for month, user_id, points, most in totals.annotate(Sum("points"), Sum("most_points")):
        if points:
            shares[month.date()][user_id] = Fraction(points, most)
    champions: list[int] = []
    for month, of_each in sorted(shares.items()):
        champions = [pk for pk, share in of_each.items() if share == max(of_each.values())]
        circle.seasons.create(number=0, month=month, length=0, stage="over").champions.set(
            champions
        )
    members.filter(user__in=champions).update(wears_laurel=True)


def _put_on_the_fez(circle: Any, seats: Any) -> None:
    members = circle.memberships.filter(state="joined").values("user")
    at_stake = Q(game__circle=circle) | Q(game__evening__circle=circle, user__in=members)
    lost = seats.filter(at_stake, fate="zouaved")
    if latest := lost.order_by("-ended_at").first():
        losers = lost.filter(game=latest.game_id).values("user")
        circle.memberships.filter(user__in=losers).update(wears_fez=True)


def _keep_round_in_play(circle: Any) -> None:
    games = circle.games.filter(follows=None, match__first_deal__follows=None)
    last_round = games.filter(created_at__gte=circle.dealt_at - DEALING_TOOK)
    if not last_round.filter(ended_at=None).exists():
        return
    season = circle.seasons.create(number=0, length=1, dealt=1)
    last_round.update(season=season, round=1, is_for_fun=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0044_seasons")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
