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


def words(said: Message | Statement, user: User, statement: str) -> Dispute:
    if said.author == user and isinstance(said, Message):
        raise Refused(_("You cannot report your own message."))
    if said.author == user:
        raise Refused(_("You cannot report your own statement."))
    return _file(draft(said, user), statement, earlier=said.reports.all())


def collusion(game_id: str, user: User, statement: str) -> Dispute:
    game = Game.objects.get(pk=game_id)
    if not game.kind.takes_cases:
        raise Refused(_("Today's deal is played alone, so there is nobody to collude with."))
    earlier = Dispute.objects.filter(game__in=game.all_deals(), kind=Kind.COLLUSION)
    return _file(draft(game, user), statement, earlier)


def player(reported: User, user: User, statement: str) -> Dispute:
    if reported == user:
        raise Refused(_("You cannot report yourself."))
    earlier = Dispute.objects.open().filter(kind=Kind.PLAYER, other_party=reported)
    return _file(draft(reported, user), statement, earlier)


def circle(reported: Circle, user: User, statement: str) -> Dispute:
    if reported.organiser == user:
        raise Refused(_("You organise this circle, so it is yours to put right."))
    earlier = reported.disputes.open().filter(kind=Kind.CIRCLE)
    return _file(draft(reported, user), statement, earlier)


def _file(case: Dispute, statement: str, earlier: QuerySet[Dispute]) -> Dispute:
    user = case.raised_by
    with disputes.locked(case) as table:
        if table:
            disputes.require_seat(table, user)
        User.objects.lock(user)
        if earlier.filter(raised_by=user).exists():
            is_same = disputes.same_as(earlier, user, statement)
            raise (SentTwice if is_same else Refused)(str(REPORTED_ALREADY[Kind(case.kind)]))
        limits.REPORTS.spend(user.pk)
        return disputes.open_case(table, case, statement)
