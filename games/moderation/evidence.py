"""What a moderator is shown of a case: a disputed call's timings, or the talk that was reported."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q

from games import words
from games.models import Actor, Dispute, Membership, Message, Move, Outage, Seat, Statement
from games.play.table import Table
from games.rules import Lift, Place
from zouave_site.accounts.models import User

# A dead connection can take the server nearly two minutes to notice.
AROUND = timedelta(minutes=2)
MESSAGES_AROUND = 8
MESSAGES_LEADING_UP = 16
FALSE_CALL = "A false call is a mistake too."


@dataclass(frozen=True)
class TimedTap:
    """A tap that was made against a count of seconds."""

    player: str
    deadline: datetime  # as the server keeps it, with its margin for the network
    arrived_at: datetime | None  # None if the clock moved, and no tap came afterwards either

    @classmethod
    def of(cls, move: Move, player: str) -> "TimedTap | None":
        return cls(player, move.deadline, move.arrived_at) if move.deadline else None

    @property
    def was_in_time(self) -> bool:
        return self.arrived_at is not None and self.arrived_at <= self.deadline

    @property
    def by(self) -> timedelta | None:
        """How early or late it was."""
        return abs(self.deadline - self.arrived_at) if self.arrived_at else None


class Evidence:
    """What was recorded around one call."""

    def __init__(self, table: Table, number: int) -> None:
        call, names = table.position.calls[number], table.names
        finding = call.finding
        # The mistake or, for a false call, the last placement that it judged.
        self.placement = placement = finding.placement if finding else call.judged[-1]
        self.went = words.spot_name(placement, placement.on, names)
        right_spot = finding.belonged if finding else placement.on
        self.belonged = words.spot_name(placement, right_spot, names)
        self.rule = words.broken_rule(finding.mistake) if finding else FALSE_CALL
        self.verdict = words.verdict(call, names)

        moves = list(table.game.moves.filter(number__lte=call.action))
        placed, called = moves[placement.number], moves[call.action]
        # Placing one card lifts the next.
        lifted = next(m for m in moves[: placed.number][::-1] if isinstance(m.action, Lift | Place))
        tapped_at = (placed.actor == Actor.PLAYER and placed.arrived_at) or placed.at
        self.placed_at = placed.at
        self.lift_to_placement = max(tapped_at - lifted.at, timedelta())
        self.placement_to_call = called.at - placed.at
        self.by_clock = placed.actor == Actor.CLOCK
        self.placing_tap = TimedTap.of(placed, names[placement.seat])
        self.calling_tap = TimedTap.of(called, names[call.by])
        self.in_a_look = table.game.kind.has_looks and called.actor == Actor.PLAYER

        the_call = (called.at - AROUND, called.at + AROUND)
        # What the Zouaved player did: the placement or, if it was false, the call.
        began, ended = (lifted.at - AROUND, placed.at + AROUND) if finding else the_call
        self.drops = list(table.seats[call.zouaved].drops.filter(at__range=(began, ended)))
        self.callers_drops = list(table.seats[call.by].drops.filter(at__range=the_call))
        self.outages = list(Outage.objects.filter(ended_at__gte=began, began_at__lte=ended))

    @property
    def shows_trouble(self) -> bool:
        was_overtaken = self.by_clock and self.placing_tap and self.placing_tap.was_in_time
        return bool(self.drops or self.outages or was_overtaken)


def reported_talk(case: Dispute, moderator: User) -> list[Message] | list[Statement]:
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
    """The reported player's messages that the reporter could read. Otherwise anyone could show a
    stranger's private talk to the moderators, just by reporting them."""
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
    before = messages.filter(pk__lte=message_id).order_by("-pk")[:MESSAGES_AROUND]
    after = messages.filter(pk__gt=message_id).order_by("pk")[:MESSAGES_AROUND]
    return [*reversed(before), *after]


def _leading_up_to(case: Dispute, which: Q) -> list[Message]:
    messages = Message.objects.filter(which, at__lte=case.opened_at).select_related("author")
    return list(messages.order_by("-pk")[:MESSAGES_LEADING_UP])[::-1]
