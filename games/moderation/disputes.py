"""What players bring to the moderators: disputed calls, statements and reports."""

from datetime import timedelta

from django.utils import timezone

from games import notices, play
from games.access import moderators, rate_limits
from games.models import Dispute, Message, Statement
from games.rules import Refused
from games.rules.events import Called
from games.state.table import Table
from zouave_site.accounts.models import User

MAX_OPEN = 3  # disputed calls, for each player
LAPSES_AFTER = timedelta(days=14)


def why_not_dispute(table: Table, call: Called, user: User) -> str | None:
    if table.seats[call.zouaved].user_id != user.pk:
        return "Only the player who was Zouaved can dispute a call."
    if table.game.disputes.filter(call=call.number).exists():
        return "A call can be disputed only once."
    if table.game.void:
        return "This game was voided, so its calls no longer count."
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
        return _open(table, case, user, statement)


def report_words(words: Message | Statement, user: User, statement: str) -> Dispute:
    if isinstance(words, Message):
        case, game_id = Dispute(kind=Dispute.Kind.MESSAGE, message=words), words.game_id
    else:
        case, game_id = Dispute(kind=Dispute.Kind.STATEMENT, statement=words), words.dispute.game_id
    with play.locked(game_id) as table:
        _require_seat(table, user)
        if words.author == user:
            raise Refused(f"You cannot report your own {case.kind}.")
        if words.reports.filter(raised_by=user).exists():
            raise Refused(f"You have reported this {case.kind} already.")
        rate_limits.REPORTS.spend(user.pk)
        case.other_party = words.author
        return _open(table, case, user, statement)


def report_collusion(game_id: str, user: User, statement: str) -> Dispute:
    with play.locked(game_id) as table:
        _require_seat(table, user)
        if user.disputes.filter(game=table.game, kind=Dispute.Kind.COLLUSION).exists():
            raise Refused("You have reported this game already.")
        rate_limits.REPORTS.spend(user.pk)
        return _open(table, Dispute(kind=Dispute.Kind.COLLUSION), user, statement)


def add_statement(case: Dispute, user: User, text: str) -> None:
    with play.locked(case.game_id) as table:
        _require_seat(table, user)
        require_open(case)
        if case.statements.filter(author=user).exists():
            raise Refused("You have made your statement already.")
        case.statements.create(author=user, text=text)


def withdraw(case: Dispute, user: User) -> None:
    with play.editing(case.game_id):
        if case.raised_by != user:
            raise Refused("Only the player who raised a dispute can withdraw it.")
        require_open(case)
        close(case, Dispute.State.WITHDRAWN)


def lapse_old_cases() -> None:
    for case in Dispute.objects.open().filter(lapses_at__lte=timezone.now()):
        with play.editing(case.game_id):
            case.refresh_from_db()
            if case.is_open:
                close(case, Dispute.State.LAPSED)


def has_free_moderator(table: Table) -> bool:
    return moderators.everyone().exclude(pk__in=table.user_ids).exists()


def require_open(case: Dispute) -> None:
    """A case changes only under its game's lock, so ask with that held."""
    case.refresh_from_db()
    if not case.is_open:
        raise Refused(f"This case is no longer open: it is {case.get_state_display().lower()}.")


def close(case: Dispute, state: Dispute.State) -> None:
    case.state, case.closed_at = state, timezone.now()
    case.save()


def _open(table: Table, case: Dispute, user: User, statement: str) -> Dispute:
    case.game, case.raised_by, case.lapses_at = table.game, user, case.opened_at + LAPSES_AFTER
    case.save()
    if statement:
        case.statements.create(author=user, text=statement)
    notices.case_opened(table, case)
    return case


def _require_seat(table: Table, user: User) -> None:
    if not table.seat_of(user.pk):
        raise Refused("Only the players at this table can do that.")
