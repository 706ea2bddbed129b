"""Copies each stored game's result onto its seats, from the places that they keep. A match now
counts as one game and a deal that was left as unfinished, so those are counted again."""

from collections import Counter

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Case, F, OuterRef, Q, Subquery, Value, When


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    games, seats, matches = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Game", "Seat", "Match")
    )
    placed = seats.filter(place__isnull=False)
    left_runs = seats.filter(game__daily__isnull=False, user__isnull=False, left=True)
    seat_count = Subquery(games.filter(pk=OuterRef("game")).values("seat_count"))
    placed.filter(game__match=None).exclude(game__in=left_runs.values("game")).update(
        final_place=F("place"),
        fate=Case(
            When(place=1, then=Value("won")),
            When(place=seat_count, then=Value("zouaved")),
            default=Value(""),
        ),
        points=seat_count - F("place"),
        most_points=seat_count - 1,
    )

    for match in matches.filter(ended_with__isnull=False):
        points = Counter[object]()
        its_seats = list(placed.filter(game__match=match).select_related("game"))
        for seat in its_seats:
            points[seat.user_id, seat.bot_name] += seat.game.seat_count - seat.place
        if not points:
            continue
        best, worst = max(points.values()), min(points.values())
        fates = {best: "won", worst: "zouaved"} if best > worst else {}
        for seat in seats.filter(game__match=match, game__deal_number=match.ended_with):
            seat.points = points[seat.user_id, seat.bot_name]
            seat.most_points = len(its_seats) // len(points) * (len(points) - 1)
            seat.final_place = 1 + sum(other > seat.points for other in points.values())
            seat.fate = fates.get(seat.points, "")
            seat.save()

    changed = Q(game__match__isnull=False) | Q(left=True)
    seats.filter(changed, counted__isnull=False).update(count_at=F("ended_at"))


class Migration(migrations.Migration):
    dependencies = [("games", "0029_one_result")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
