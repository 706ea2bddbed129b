from django.db.models import Q

from games.models import Dispute
from games.state.table import Table


def public_cases(table: Table) -> list[Dispute]:
    """What the table may know: disputed calls and a void, but not who reported whom."""
    if not (table.game.disputed or table.game.void):
        return []
    cases = Q(game=table.game)
    if table.game.void:  # it may have been ruled at another of its deals
        cases |= Q(game__in=table.game.all_deals(), ruling=Dispute.Ruling.VOID)
    return list(
        Dispute.objects.filter(cases).public().select_related("raised_by").order_by("opened_at")
    )
