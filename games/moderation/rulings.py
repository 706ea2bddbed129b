"""A moderator's ruling on a case."""

from django.db.models import Q

from games.circles import members
from games.lobby import dealing
from games.models import Actor, Circle, Dispute
from games.play import results, writer
from games.play.table import Table
from games.players import renaming
from games.rules import Restore
from games.talk import messages
from games.words import Refused
from zouave_site.accounts.models import User

from . import audit, disputes, notices, reports, sanctions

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
    """The rulings that still have something to act on. If only dismissal is left, or the words
    have gone, the report can also be upheld."""
    possible = [ruling for ruling in RULINGS[case.kind] if _applies(ruling, case)]
    if possible == [Ruling.DISMISS] or (case.is_about_words and not case.words):
        possible.insert(1, Ruling.UPHOLD)
    return possible


def rule(case: Dispute, moderator: User, ruling: str, reason: str) -> None:
    with disputes.editing(case) as table:
        if not Dispute.objects.for_moderator(moderator.pk).filter(pk=case.pk).exists():
            raise Refused(OWN_CASE)
        case.refresh_from_db()
        if (case.ruled_by, case.ruling, case.reason_at_the_desk) == (moderator, ruling, reason):
            return  # The same form has come a second time.
        disputes.require_open(case)
        if ruling not in open_to(case):
            raise Refused("That ruling does not apply to this case as it now stands.")
        others = answered_with(case, ruling, moderator)
        _record(table, case, moderator, ruling, reason)
        for other in others:
            _record(table, other, moderator, Ruling.HIDE if case.words else ruling, reason)
        if ruling in (Ruling.HIDE, Ruling.VOID) and case.words:
            messages.hide(case.words, table)
        if table and ruling == Ruling.OVERTURN:
            _overturn(table, case)
        elif table and ruling == Ruling.VOID:
            _void(table)
        elif case.circle and ruling in (Ruling.RENAME, Ruling.CLOSE):
            _put_right(case.circle, case)
        elif case.other_party and ruling == Ruling.RENAME:
            sanctions.take_name_away(case.other_party, moderator, reason, case.reported_name)


def answered_with(case: Dispute, ruling: str, moderator: User) -> list[Dispute]:
    """The other reports of the same words, name or circle, which this ruling answers too."""
    others = Dispute.objects.open().for_moderator(moderator.pk).filter(kind=case.kind)
    others = others.exclude(pk=case.pk).order_by("pk")
    if ruling in (Ruling.HIDE, Ruling.VOID) and case.words:
        return list(others.filter(message=case.message, statement=case.statement))
    if ruling == Ruling.CLOSE:
        return list(others.filter(circle=case.circle))
    if ruling == Ruling.RENAME:
        whose = Q(circle=case.circle) if case.circle else Q(other_party=case.other_party)
        return list(others.filter(whose, reported_name=case.reported_name))
    return []


def closed_by_a_void(table: Table) -> list[Dispute]:
    """The cases that voiding a game closes. Its talk stays up, so reports of words stay open."""
    cases = Dispute.objects.open().filter(game__in=table.game.all_deals())
    return [case for case in cases if not case.is_about_words]


def has_reported_name(circle: Circle, case: Dispute) -> bool:
    """Whether a circle still has the name that was reported. Deleting the organiser's account
    erases that name from the case, and then the answer is yes."""
    return case.reported_name in (reports.name_of(circle), "")


def _applies(ruling: Ruling, case: Dispute) -> bool:
    game, circle, player = case.game, case.circle, case.other_party
    match ruling:
        case Ruling.HIDE:
            return case.words is not None
        case Ruling.VOID:
            if game is None or game.was_called_off:
                return False
            return game.all_deals().filter(void=False).exists()
        case Ruling.CLOSE | Ruling.RENAME if circle:
            return circle.organiser_id is not None
        case Ruling.RENAME if player:
            was_forced = player.must_choose_a_name and renaming.goes_by(player, case.reported_name)
            return not (player.deleted or was_forced)
        case _:
            return True


def _put_right(circle: Circle, case: Dispute) -> None:
    with members.editing(circle):
        if case.ruling == Ruling.CLOSE:
            members.close(circle)
        elif has_reported_name(circle, case):
            members.take_name_away(circle)


def _record(table: Table | None, case: Dispute, moderator: User, ruling: str, reason: str) -> None:
    case.ruling, case.ruled_by = ruling, moderator
    case.give_reason(reason)
    disputes.close(case, Dispute.State.RULED)
    audit.note(moderator, case, Ruling(ruling).label, reason)
    notices.Decided.post(table, case)


def _overturn(table: Table, case: Dispute) -> None:
    assert case.call is not None
    if table.is_playing:
        writer.act(table, Restore(case.call), Actor.MODERATOR)
    else:
        results.record(table)


def _void(table: Table) -> None:
    """Void every deal of a game. Its own table is the last, since that is saved last."""
    for other in closed_by_a_void(table):
        disputes.close(other, Dispute.State.CLOSED)
    # First, so that whichever ends the match finds no result.
    table.game.all_deals().update(void=True)
    for game_id in list(table.game.other_deals().values_list("pk", flat=True)):
        with writer.editing(game_id) as deal:
            _void_deal(deal)
    _void_deal(table)


def _void_deal(table: Table) -> None:
    game = table.game
    game.void = True
    if game.started_at is None:
        dealing.call_off(table)
        return
    table.forget_view()
    if table.is_playing:
        writer.finish(table)
    else:
        results.record(table)
