from typing import Any

from django.db import migrations
from django.db.models import Max, OuterRef, Subquery
from django.db.models.functions import Coalesce


def fill_in(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("games", name).objects.using(schema_editor.connection.alias)

    counted = rows("Seat").filter(game__rated="counted", has_played=True)
    for rating in rows("Rating").all():
        own = counted.filter(user=rating.user_id)
        others = counted.filter(game__in=own.values("game")).exclude(user=rating.user_id)
        rating.rivals = list(others.order_by("user").values_list("user", flat=True).distinct()[:3])
        rating.provisional = rating.games < 10 or len(rating.rivals) < 3
        rating.played_at = own.aggregate(at=Max("ended_at"))["at"] or rating.played_at
        rating.save()

    # Talk from before there was a mark for it counts as read.
    latest = rows("Message").filter(game=OuterRef("game")).order_by("-pk").values("pk")[:1]
    rows("Seat").update(read_up_to=Coalesce(Subquery(latest), 0))


class Migration(migrations.Migration):
    dependencies = [("games", "0007_daily_deal_and_circles")]
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
