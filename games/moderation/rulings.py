"""A moderator's ruling on a case."""

from games import lobby, notices, play, talk
from games.models import Actor, Dispute, Status
from games.policy import results
from games.rules import Refused, Restore
from games.state.table import Table
from zouave_site.accounts.models import User

from . import audit, disputes

Ruling = Dispute.Ruling

RULINGS: dict[str, list[Ruling]] = {
    Dispute.Kind.CALL: [Ruling.UPHOLD, Ruling.OVERTURN, Ruling.VOID],
    Dispute.Kind.MESSAGE: [Ruling.DISMISS, Ruling.HIDE, Ruling.VOID],
    Dispute.Kind.STATEMENT: [Ruling.DISMISS, Ruling.HIDE],
    Dispute.Kind.COLLUSION: [Ruling.DISMISS, Ruling.VOID],
}


def rule(case: Dispute, moderator: User, ruling: str, reason: str) -> None:
    with play.editing(case.game_id) as table:
        if not Dispute.objects.for_moderator(moderator.pk).filter(pk=case.pk).exists():
            raise Refused("Nobody can rule on a game that they sat in.")
        disputes.require_open(case)
        if ruling not in RULINGS[case.kind]:
            raise Refused("That ruling does not apply to this kind of case.")
        _record(table, case, moderator, ruling, reason)
        if ruling == Ruling.OVERTURN:
            _overturn(table, case)
        if ruling in (Ruling.HIDE, Ruling.VOID) and case.words:
            talk.hide(table, case.words)
            for other in case.words.reports.open():
                _record(table, other, moderator, Ruling.HIDE, reason)
        if ruling == Ruling.VOID:
            _void(table)


def closed_by_a_void(table: Table) -> list[Dispute]:
    """Words stay up when their game is voided, so reports of them stay open."""
    return [case for case in table.game.disputes.open() if not case.is_about_words]


def _record(table: Table, case: Dispute, moderator: User, ruling: str, reason: str) -> None:
    case.ruling, case.reason, case.ruled_by = ruling, reason, moderator
    disputes.close(case, Dispute.State.RULED)
    audit.note(moderator, case, case.get_ruling_display(), reason)
    notices.case_ruled(table, case)


def _overturn(table: Table, case: Dispute) -> None:
    assert case.call is not None
    if table.is_playing:
        play.act(table, Restore(case.call), Actor.MODERATOR)
    else:
        results.record(table)


def _void(table: Table) -> None:
    game = table.game
    for other in closed_by_a_void(table):
        disputes.close(other, Dispute.State.CLOSED)
    if game.started_at is None:
        if game.status == Status.WAITING:
            game.void = True
            lobby.call_off(table)
        return
    game.void = True
    table.forget_view()
    if table.is_playing:
        play.finish(table)
    else:
        results.record(table)
