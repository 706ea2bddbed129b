from django.db.models import Q

from games.models import Actor, Dispute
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


def fresh_cases(table: Table, cases: list[Dispute]) -> dict[int | None, list[Dispute]]:
    """By seat, those that were opened or closed since its player's last lift but one. So each is
    under the felt for a whole turn of theirs, however soon or late they come."""
    cases = [case for case in cases if case.state != Dispute.State.WITHDRAWN]
    if not cases:
        return {}
    since = {case: case.closed_at or case.opened_at for case in cases}
    moves = table.game.moves.filter(actor=Actor.PLAYER, at__gt=min(since.values()))
    lifts = list(moves.filter(written__do="lift").values_list("written__seat", "at"))
    return {
        seat.number: [
            case
            for case in cases
            if sum(number == seat.number and at > since[case] for number, at in lifts) < 2
            and not (case.is_open and case.raised_by_id == seat.user_id)
        ]
        for seat in table.seats
    }
