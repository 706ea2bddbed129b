"""What players report in confidence."""

from django.db.models import QuerySet

from games import play
from games.access import rate_limits
from games.models import Circle, Dispute, Message, Statement
from games.rules import Refused
from zouave_site.accounts.models import User

from . import disputes

Kind = Dispute.Kind


def words(said: Message | Statement, user: User, statement: str) -> Dispute:
    if isinstance(said, Message):
        case = Dispute(kind=Kind.MESSAGE, message=said, game=said.game, circle=said.circle)
    else:
        case = Dispute(kind=Kind.STATEMENT, statement=said, game=said.dispute.game)
    if said.author == user:
        raise Refused(f"You cannot report your own {case.kind}.")
    case.other_party = said.author
    return _file(case, user, statement, earlier=said.reports.all())


def collusion(game_id: str, user: User, statement: str) -> Dispute:
    with play.locked(game_id) as table:
        if table.game.daily_id:
            raise Refused("Today's deal is played alone, so there is nobody to collude with.")
        earlier = table.game.disputes.filter(kind=Kind.COLLUSION)
        return _file(Dispute(kind=Kind.COLLUSION, game=table.game), user, statement, earlier)


def player(reported: User, user: User, statement: str) -> Dispute:
    if reported == user:
        raise Refused("You cannot report yourself.")
    earlier = Dispute.objects.open().filter(kind=Kind.PLAYER, other_party=reported)
    case = Dispute(kind=Kind.PLAYER, other_party=reported, reported_name=reported.username)
    return _file(case, user, statement, earlier)


def circle(reported: Circle, user: User, statement: str) -> Dispute:
    if reported.organiser == user:
        raise Refused("You organise this circle, so it is yours to put right.")
    case = Dispute(
        kind=Kind.CIRCLE,
        circle=reported,
        other_party=reported.organiser,
        reported_name=reported.name,
    )
    return _file(case, user, statement, reported.disputes.open().filter(kind=Kind.CIRCLE))


def _file(case: Dispute, user: User, statement: str, earlier: QuerySet[Dispute]) -> Dispute:
    with disputes.locked(case) as table:
        if table:
            disputes.require_seat(table, user)
        User.objects.lock(user)
        if earlier.filter(raised_by=user).exists():
            what = "game" if case.kind == Kind.COLLUSION else case.kind
            raise Refused(f"You have reported this {what} already.")
        rate_limits.REPORTS.spend(user.pk)
        return disputes.open_case(table, case, user, statement)
