"""The talk that a report opens to the moderators. They read no other."""

from django.db.models import Exists, OuterRef, Q

from games.models import Dispute, Membership, Message, Seat, Statement
from zouave_site.accounts.models import User

AROUND = 8
LEADING_UP = 16


def read(case: Dispute, moderator: User) -> list[Message] | list[Statement]:
    """What was reported, among its neighbours, or the talk that led up to a report."""
    if case.kind == Dispute.Kind.STATEMENT:
        return list(case.statement.dispute.statements.all()) if case.statement else []
    if case.kind == Dispute.Kind.PLAYER:
        return _leading_up_to(case, _said_to_the_reporter(case, moderator))
    place = Q(game=case.game.first_deal_id if case.game else None, circle=case.circle_id)
    if case.message_id:
        return _around(case.message_id, place)
    if case.kind in (Dispute.Kind.COLLUSION, Dispute.Kind.CIRCLE):
        return _leading_up_to(case, place)
    return []


def _said_to_the_reporter(case: Dispute, moderator: User) -> Q:
    """Only what the reporter could read. Otherwise anyone could show a stranger's private talk to
    the moderators, just by reporting them."""
    seats = Seat.objects.filter(user=case.raised_by_id).values("game")
    circles = Membership.objects.filter(
        Q(state=Membership.State.JOINED) | Q(read_up_to__gte=OuterRef("pk")),
        user=case.raised_by_id,
        circle=OuterRef("circle"),
    )
    own_circles = moderator.memberships.filter(
        Q(circle=OuterRef("circle")) | Q(circle__games=OuterRef("game"))
    )
    in_sight = Q(game__in=seats) | Exists(circles)
    return Q(author=case.other_party_id) & in_sight & ~Exists(own_circles)


def _around(message_id: int, place: Q) -> list[Message]:
    messages = Message.objects.filter(place).select_related("author")
    before = messages.filter(pk__lte=message_id).order_by("-pk")[:AROUND]
    after = messages.filter(pk__gt=message_id).order_by("pk")[:AROUND]
    return [*reversed(before), *after]


def _leading_up_to(case: Dispute, which: Q) -> list[Message]:
    messages = Message.objects.filter(which, at__lte=case.opened_at).select_related("author")
    return list(messages.order_by("-pk")[:LEADING_UP])[::-1]
