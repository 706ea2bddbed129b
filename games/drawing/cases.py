from games.models import Dispute
from games.state.table import Table


def public_cases(table: Table) -> list[Dispute]:
    """What the table may know: disputed calls and a void, but not who reported whom."""
    if not (table.game.disputed or table.game.void):
        return []
    return list(table.game.disputes.public().select_related("raised_by").order_by("opened_at"))
