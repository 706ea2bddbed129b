"""Disputed calls, and what all cases share: opening, statements and closing."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games import notices, play
from games.access import moderators
from games.models import Dispute
from games.rules import Refused
from games.rules.events import Called
from games.state.table import Table
from zouave_site.accounts.models import User

from . import locks

MAX_OPEN = 3  # disputed calls, for each player
LAPSES_AFTER = timedelta(days=14)


@contextmanager
def locked(case: Dispute) -> Iterator[Table | None]:
    """A case changes only under its game's lock or, if it has no game, under its own."""
    if case.game_id:
        with play.locked(case.game_id) as table:
            yield table
    else:
        with transaction.atomic():
            locks.lock_case(case)
            yield None


@contextmanager
def editing(case: Dispute) -> Iterator[Table | None]:
    """Like `locked`, for a change that the case's table may show."""
    with locked(case) as table, play.saving(table) if table else nullcontext():
        yield table


def why_not_dispute(table: Table, call: Called, user: User) -> str | None:
    if table.seats[call.zouaved].user_id != user.pk:
        return "Only the player who was Zouaved can dispute a call."
    if table.game.disputes.filter(call=call.number).exists():
        return "A call can be disputed only once."
    if table.game.void:
        return "This game was voided, so its calls no longer count."
    if table.game.daily_id:
        return "Today's deal takes no disputes."
    if not table.game.takes_disputes:
        return "Calls can be disputed until seven days after the game ends."
    if user.disputes.open().filter(kind=Dispute.Kind.CALL).count() >= MAX_OPEN:
        return f"You have {MAX_OPEN} disputes open. Wait for a ruling, or withdraw one."
    return None


def dispute_call(game_id: str, number: int, user: User, ground: str, statement: str) -> Dispute:
    with play.editing(game_id) as table:
        User.objects.lock(user)  # the limit spans games
        call = table.position.calls[number]
        if reason := why_not_dispute(table, call, user):
            raise Refused(reason)
        table.game.disputed = True
        other = table.seats[call.by if call.finding else call.accused]
        case = Dispute(kind=Dispute.Kind.CALL, call=number, ground=ground, other_party=other.user)
        case.game = table.game
        return open_case(table, case, user, statement)


def add_statement(case: Dispute, user: User, text: str) -> None:
    with locked(case) as table:
        assert table, "Only a disputed call takes statements."
        require_seat(table, user)
        require_open(case)
        if case.statements.filter(author=user).exists():
            raise Refused("You have made your statement already.")
        case.statements.create(author=user, text=text)


def withdraw(case: Dispute, user: User) -> None:
    with editing(case):
        if case.raised_by != user:
            raise Refused("Only the player who raised a dispute can withdraw it.")
        require_open(case)
        close(case, Dispute.State.WITHDRAWN)


def lapse_old_cases() -> None:
    for case in Dispute.objects.open().filter(lapses_at__lte=timezone.now()):
        with editing(case):
            case.refresh_from_db()
            if case.is_open:
                close(case, Dispute.State.LAPSED)


def has_free_moderator(involved: Collection[int]) -> bool:
    return moderators.everyone().exclude(pk__in=involved).exists()


def require_open(case: Dispute) -> None:
    """Ask while the case is locked."""
    case.refresh_from_db()
    if not case.is_open:
        raise Refused(f"This case is no longer open: it is {case.get_state_display().lower()}.")


def close(case: Dispute, state: Dispute.State) -> None:
    case.state, case.closed_at = state, timezone.now()
    case.save()


def open_case(table: Table | None, case: Dispute, user: User, statement: str) -> Dispute:
    case.raised_by, case.lapses_at = user, case.opened_at + LAPSES_AFTER
    case.save()
    if statement:
        case.statements.create(author=user, text=statement)
    notices.case_opened(table, case)
    return case


def require_seat(table: Table, user: User) -> None:
    if not table.seat_of(user.pk):
        raise Refused("Only the players at this table can do that.")
