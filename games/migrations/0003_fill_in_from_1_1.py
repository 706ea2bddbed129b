from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def fill_in(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("games", name).objects.using(schema_editor.connection.alias)

    # Finished games stay rated among all their players.
    rows("Seat").filter(ended_at__isnull=False).update(has_played=True)
    for number in range(17):
        placed = rows("Move").filter(
            game=OuterRef("game"), actor="player", written__do="place", written__seat=number
        )
        rows("Seat").filter(Exists(placed), ended_at=None, number=number).update(has_played=True)

    for rematch in rows("Game").filter(status="waiting", follows__isnull=False):
        last = rows("Seat").filter(game=rematch.follows_id, user__is_active=True)
        for seat in last.exclude(user=rematch.host_id):
            rows("Invitation").create(game=rematch, user_id=seat.user_id)

    rows("Letter").filter(subject__endswith="Confirm your address").update(confirms=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_invitations_and_reported_statements")]
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
