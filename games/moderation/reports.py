"""What players report in confidence."""

from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import limits
from games.models import Circle, Dispute, Game, Message, Statement
from games.words import Refused
from zouave_site.accounts.models import User

from . import disputes

Kind = Dispute.Kind
Subject = Message | Statement | Game | User | Circle

THEIR_OWN = {
    Kind.MESSAGE: gettext_lazy("You cannot report your own message."),
    Kind.STATEMENT: gettext_lazy("You cannot report your own statement."),
    Kind.PLAYER: gettext_lazy("You cannot report yourself."),
    Kind.CIRCLE: gettext_lazy("You organise this circle, so it is yours to put right."),
}
REPORTED_ALREADY = {
    Kind.MESSAGE: gettext_lazy("You have reported this message already."),
    Kind.STATEMENT: gettext_lazy("You have reported this statement already."),
    Kind.COLLUSION: gettext_lazy("You have reported this game already."),
    Kind.PLAYER: gettext_lazy("You have reported this player already."),
    Kind.CIRCLE: gettext_lazy("You have reported this circle already."),
}


class SentTwice(Refused):
    """The refusal of a report that is open already, so that its form has come a second time."""


def draft(subject: Subject, user: User) -> Dispute:
    """The case that a report of this would open."""
    case = Dispute(raised_by=user)
    match subject:
        case Message():
            case.kind, case.message, case.other_party = Kind.MESSAGE, subject, subject.author
            case.game, case.circle = subject.game, subject.circle
        case Statement():
            case.kind, case.statement, case.other_party = Kind.STATEMENT, subject, subject.author
            case.game = subject.dispute.game
        case Game():
            case.kind, case.game = Kind.COLLUSION, subject
        case User():
            case.kind, case.other_party, case.reported_name = Kind.PLAYER, subject, subject.username
        case Circle():
            case.kind, case.circle, case.reported_name = Kind.CIRCLE, subject, name_of(subject)
            case.other_party = subject.organiser
    return case


def name_of(circle: Circle) -> str:
    """A circle's name as a case records it: a stock one is in the desk's language."""
    with translation.override(None):
        return circle.name_shown


def file(subject: Subject, user: User, statement: str) -> Dispute:
    case = draft(subject, user)
    if case.other_party == user:
        raise Refused(str(THEIR_OWN[Kind(case.kind)]))
    if isinstance(subject, Game) and not subject.kind.takes_cases:
        raise Refused(_("Today's deal is played alone, so there is nobody to collude with."))
    earlier = _reports_of(subject)
    with disputes.locked(case) as table:
        if table:
            disputes.require_seat(table, user)
        User.objects.lock(user)
        if earlier.filter(raised_by=user).exists():
            is_same = disputes.same_as(earlier, user, statement)
            raise (SentTwice if is_same else Refused)(str(REPORTED_ALREADY[Kind(case.kind)]))
        limits.REPORTS.spend(user.pk)
        return disputes.open_case(table, case, statement)


def _reports_of(subject: Subject) -> QuerySet[Dispute]:
    """Those that bar another by the same player. A player or a circle can offend again."""
    match subject:
        case Message() | Statement():
            return subject.reports.all()
        case Game():
            return Dispute.objects.filter(kind=Kind.COLLUSION, game__in=subject.all_deals())
        case User():
            return Dispute.objects.open().filter(kind=Kind.PLAYER, other_party=subject)
        case Circle():
            return subject.disputes.open().filter(kind=Kind.CIRCLE)
