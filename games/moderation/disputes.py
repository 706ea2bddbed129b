"""Disputed calls, and what all cases share: opening, statements and closing."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.due import work_through
from games.models import Dispute, moderators
from games.play import writer
from games.play.table import Table
from games.players import locks
from games.rules.events import Called
from games.words import Refused
from zouave_site.accounts.models import User

from . import notices

MAX_OPEN = 3  # disputed calls, for each player
LAPSES_AFTER = timedelta(days=14)
NO_LONGER_OPEN = {
    Dispute.State.RULED: gettext_lazy("This case is no longer open: it is ruled."),
    Dispute.State.WITHDRAWN: gettext_lazy("This case is no longer open: it is withdrawn."),
    Dispute.State.LAPSED: gettext_lazy("This case is no longer open: it is lapsed."),
    Dispute.State.CLOSED: gettext_lazy("This case is no longer open: it is closed by a void."),
}


@contextmanager
def locked(case: Dispute) -> Iterator[Table | None]:
    """Lock a case by its game or, with no game, by its own row."""
    if case.game_id:
        with writer.locked(case.game_id) as table:
            yield table
    else:
        with transaction.atomic():
            locks.lock_case(case)
            yield None


@contextmanager
def editing(case: Dispute) -> Iterator[Table | None]:
    """Like `locked`, for a change that the case's table may show."""
    with locked(case) as table, writer.saving(table) if table else nullcontext():
        yield table


def why_not_dispute(table: Table, call: Called, user: User) -> str | None:
    if table.seats[call.zouaved].user_id != user.pk:
        return _("Only the player whom a call caught can dispute it.")
    if table.game.disputes.filter(call=call.number).exists():
        return _("A call can be disputed only once.")
    if table.game.void:
        return _("This game was voided, so its calls no longer count.")
    if not table.game.kind.takes_cases:
        return _("Today's deal takes no disputes.")
    if not table.game.takes_disputes:
        return _("Calls can be disputed until seven days after the game ends.")
    if user.disputes.open().filter(kind=Dispute.Kind.CALL).count() >= MAX_OPEN:
        return ngettext(
            "You have %(count)d dispute open. Wait for a ruling, or withdraw it.",
            "You have %(count)d disputes open. Wait for a ruling, or withdraw one.",
            MAX_OPEN,
        ) % {"count": MAX_OPEN}
    return None


def draft(table: Table, call: Called, user: User) -> Dispute:
    """The case that a dispute of this call would open."""
    other = table.seats[call.by if call.finding else call.accused].user
    return Dispute(
        kind=Dispute.Kind.CALL, game=table.game, call=call.number, raised_by=user, other_party=other
    )


def dispute_call(game_id: str, number: int, user: User, ground: str, statement: str) -> Dispute:
    with writer.editing(game_id) as table:
        User.objects.lock(user)  # MAX_OPEN counts their disputes in every game
        call = table.position.calls[number]
        earlier = table.game.disputes.filter(call=number, ground=ground)
        if same := same_as(earlier, user, statement):
            return same
        if reason := why_not_dispute(table, call, user):
            raise Refused(reason)
        table.game.disputed = True
        case = draft(table, call, user)
        case.ground = ground
        return open_case(table, case, statement)


def add_statement(case: Dispute, user: User, text: str) -> None:
    with locked(case) as table:
        assert table, "Only a disputed call takes statements."
        require_seat(table, user)
        require_open(case)
        statement, _created = case.statements.get_or_create(author=user, defaults={"text": text})
        if statement.text != text:
            raise Refused(_("You have made your statement already."))
        user.notices.filter(kind=notices.Disputed.code, case=case).delete()  # it asked for this


def withdraw(case: Dispute, user: User) -> None:
    with editing(case):
        if case.raised_by != user:
            raise Refused(_("Only the player who raised a dispute can withdraw it."))
        case.refresh_from_db()
        if case.state != Dispute.State.WITHDRAWN:
            require_open(case)
            close(case, Dispute.State.WITHDRAWN)


def lapse_old_cases() -> bool:
    return work_through(Dispute.objects.open(), _lapse, when="lapses_at")


def _lapse(case_id: int) -> None:
    case = Dispute.objects.get(pk=case_id)
    with editing(case) as table:
        case.refresh_from_db()
        if case.is_open:
            close(case, Dispute.State.LAPSED)
            notices.Decided.post(table, case)


def export(user: User) -> list[dict[str, object]]:
    """The cases that a player raised, for the download of their data."""
    return [
        {
            "game": case.game_id,
            "kind": case.kind,
            "call": case.call,
            "ground": case.ground,
            "opened_at": case.opened_at,
            "state": case.state,
            "ruling": case.ruling,
            "reason": case.reason_shown,
        }
        for case in user.disputes.all()
    ]


def has_free_moderator(case: Dispute) -> bool:
    return case.judges_among(moderators.everyone()).exists()


def require_open(case: Dispute) -> None:
    """Refuse unless a locked case is still open."""
    case.refresh_from_db()
    if not case.is_open:
        raise Refused(str(NO_LONGER_OPEN[Dispute.State(case.state)]))


def close(case: Dispute, state: Dispute.State) -> None:
    case.state, case.closed_at = state, timezone.now()
    case.save()


def same_as(earlier: QuerySet[Dispute], user: User, statement: str) -> Dispute | None:
    """The case that this very form has opened already, if it is being sent again."""
    own = earlier.filter(raised_by=user, state=Dispute.State.OPEN)
    return own.filter(statements__author=user, statements__text=statement).first()


def open_case(table: Table | None, case: Dispute, statement: str) -> Dispute:
    case.lapses_at = case.opened_at + LAPSES_AFTER
    case.save()
    if statement:
        case.statements.create(author=case.raised_by, text=statement)
    notices.CaseWaits.post(case)
    if table and case.kind == Dispute.Kind.CALL:  # a report is confidential
        notices.Disputed.post(table, case)
    return case


def require_seat(table: Table, user: User) -> None:
    if not table.seat_of(user.pk):
        raise Refused(_("Only the players at this table can do that."))
