"""A moderator's ruling on a case."""

from games import lobby, notices, play, talk
from games.circles import members
from games.models import Actor, Circle, Dispute, Status
from games.policy import results
from games.rules import Refused, Restore
from games.state.table import Table
from zouave_site.accounts.models import User

from . import audit, disputes, sanctions

Ruling = Dispute.Ruling
OWN_CASE = "Nobody can rule on a game that they sat in, a circle of theirs, or their own opponent."

RULINGS: dict[str, list[Ruling]] = {
    Dispute.Kind.CALL: [Ruling.UPHOLD, Ruling.OVERTURN, Ruling.VOID],
    Dispute.Kind.MESSAGE: [Ruling.DISMISS, Ruling.HIDE, Ruling.VOID],
    Dispute.Kind.STATEMENT: [Ruling.DISMISS, Ruling.HIDE],
    Dispute.Kind.COLLUSION: [Ruling.DISMISS, Ruling.VOID],
    Dispute.Kind.PLAYER: [Ruling.DISMISS, Ruling.UPHOLD, Ruling.RENAME],
    Dispute.Kind.CIRCLE: [Ruling.DISMISS, Ruling.RENAME, Ruling.CLOSE],
}


def open_to(case: Dispute) -> list[Ruling]:
    return [ruling for ruling in RULINGS[case.kind] if case.game_id or ruling != Ruling.VOID]


def rule(case: Dispute, moderator: User, ruling: str, reason: str) -> None:
    with disputes.editing(case) as table:
        if not Dispute.objects.for_moderator(moderator.pk).filter(pk=case.pk).exists():
            raise Refused(OWN_CASE)
        disputes.require_open(case)
        if ruling not in open_to(case):
            raise Refused("That ruling does not apply to this kind of case.")
        _record(table, case, moderator, ruling, reason)
        if ruling in (Ruling.HIDE, Ruling.VOID) and case.words:
            talk.hide(case.words, table)
            for other in case.words.reports.open():
                _record(table, other, moderator, Ruling.HIDE, reason)
        if table and ruling == Ruling.OVERTURN:
            _overturn(table, case)
        elif table and ruling == Ruling.VOID:
            _void(table)
        elif case.circle and case.circle.organiser_id:
            _put_right(case.circle, ruling)
        elif case.kind == Dispute.Kind.PLAYER and case.other_party and ruling == Ruling.RENAME:
            sanctions.take_name_away(case.other_party, moderator, reason)


def closed_by_a_void(table: Table) -> list[Dispute]:
    """Words stay up when their game is voided, so reports of them stay open."""
    return [case for case in table.game.disputes.open() if not case.is_about_words]


def _put_right(circle: Circle, ruling: str) -> None:
    with members.editing(circle):
        if ruling == Ruling.CLOSE:
            members.close(circle)
        elif ruling == Ruling.RENAME:
            circle.name = members.PLAIN_NAME
            circle.save()


def _record(table: Table | None, case: Dispute, moderator: User, ruling: str, reason: str) -> None:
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
