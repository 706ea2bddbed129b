"""Whether a notice is still worth telling."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Exists, IntegerField, OuterRef, Prefetch, QuerySet, Subquery
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from games.daily import notices
from games.matches.scoreboard import Scoreboard
from games.models import (
    Actor,
    Block,
    Circle,
    Dispute,
    Membership,
    Move,
    Notice,
    Seat,
    Status,
    TurnReminder,
    moderators,
)
from games.play import reminders
from games.play.table import Table
from zouave_site.accounts.models import User

Kind = Notice.Kind

_SEAT = Cast(KT("written__seat"), IntegerField())  # of a move
TOO_OLD = timedelta(days=30)
TOO_OLD_FOR_THE_SITE = timedelta(days=365)


def sift(
    user: User, waiting: QuerySet[Notice]
) -> tuple[list[tuple[Notice, Table | None]], list[Notice]]:
    """Of a player's notices, those that still matter, each with its table, and those that do not.
    For the kinds that the site shows, this takes the same few queries however many there are."""
    last_move = Move.objects.filter(game=OuterRef("game"), number=OuterRef("version") - 1)
    notices: list[Notice] = list(
        waiting.annotate(mover=Subquery(last_move.values(seat=_SEAT)))
        .select_related(
            "game__host",
            "game__match",
            "game__evening__circle",
            "case__raised_by",
            "circle__organiser",
            "about",
        )
        .prefetch_related(
            Prefetch("game__seats", Seat.objects.select_related("user")),
            "game__match__deals__seats__user",
        )
    )
    if not notices:
        return [], []
    facts = _Facts(user, notices)
    current, stale = [], []
    for notice in notices:
        table = Table(notice.game, list(notice.game.seats.all())) if notice.game else None
        if _still_matters(notice, table, facts):
            current.append((notice, table))
        else:
            stale.append(notice)
    return current, stale


class _Facts:
    """What bears on a player's notices, read once for all of them."""

    def __init__(self, user: User, notices: Sequence[Notice]) -> None:
        rows = Notice.objects.filter(pk__in=[notice.pk for notice in notices])
        self.avoided = Block.objects.avoided_by(user.pk)
        self.memberships = {one.circle_id: one for one in user.memberships.all()}
        own_moves_since = Move.objects.filter(
            game=OuterRef("game"),
            number__gte=OuterRef("version") - 1,
            actor=Actor.PLAYER,
            game__seats__user=user,
            game__seats__number=_SEAT,
        )
        self.acted_on = set(rows.filter(Exists(own_moves_since)).values_list("pk", flat=True))

    def has_seen(self, notice: Notice, seat: Seat) -> bool:
        if seat.seen_version is not None and seat.seen_version >= notice.version:
            return True
        # A player also saw what they brought about, and whatever they have acted on since.
        return notice.pk in self.acted_on


def _still_matters(notice: Notice, table: Table | None, facts: _Facts) -> bool:
    lasts = TOO_OLD_FOR_THE_SITE if notice.is_on_site else TOO_OLD
    if notice.user.deleted or notice.ready_at < timezone.now() - lasts:
        return False
    if notice.case:
        return _case_matters(notice, notice.case)
    if notice.circle:
        return _matters_in_circle(notice, notice.circle, facts.memberships.get(notice.circle.pk))
    if table is None:
        return _matters_to_player(notice)
    match notice.kind:
        case Kind.REMOVED:
            return True
        case Kind.CALLED_OFF:
            return table.game.host_id not in facts.avoided
        case Kind.DECLINED:
            return notice.about_id not in facts.avoided and not table.seat_of(notice.about_id)
        case Kind.GATHERING:
            return _may_gather(notice, table, facts)
        case Kind.INVITED:
            return _may_join(notice, table, facts)
    seat = table.seat_of(notice.user_id)
    return seat is not None and _matters_at_seat(notice, table, seat, facts.has_seen(notice, seat))


def _matters_at_seat(notice: Notice, table: Table, seat: Seat, has_seen: bool) -> bool:
    match notice.kind:
        case Kind.TURN:
            return _is_same_turn(notice, table, seat) and not has_seen
        case Kind.DEADLINE:
            return _is_same_turn(notice, table, seat) and reminders.deadline_is_near(table.game)
        case Kind.READY:
            return table.game.status == Status.WAITING and table.is_full and seat in table.absent
        case Kind.STAND_IN:
            board = Scoreboard.prefetched(table.game)
            seats = board.seats_of(notice.user_id) if board else [seat]
            return any(one.stand_in and not (one.left or one.ended_at) for one in seats)
        case Kind.BEGAN:
            return table.is_playing and not has_seen
    return not has_seen and not table.game.void  # a void is told as a ruling


def _case_matters(notice: Notice, case: Dispute) -> bool:
    match notice.kind:
        case Kind.CASE:
            return _may_judge(notice)
        case Kind.DISPUTE:
            return case.is_open
    return True


def _matters_in_circle(notice: Notice, circle: Circle, membership: Membership | None) -> bool:
    if membership is None:
        return False
    match notice.kind:
        case Kind.CIRCLE:
            return membership.state == Membership.State.INVITED
        case Kind.SAT_OUT:
            return membership.has_joined and not membership.dealt_in
        case Kind.CLOSED:
            return True
        case Kind.EXPELLED:  # being allowed back does not put them back
            has_returned = membership.has_joined or membership.joined_at > notice.ready_at
            return circle.organiser_id is not None and not has_returned
        case Kind.LEFT_OUT | Kind.NOT_DEALT if circle.rounds != notice.version:
            return False
    return circle.organiser_id == notice.user_id


def _matters_to_player(notice: Notice) -> bool:
    user = notice.user
    match notice.kind:
        case Kind.REINSTATED:
            return True
        case Kind.RENAMED:
            return user.must_choose_a_name
    is_todays = timezone.localdate(notice.ready_at, user.zone) == user.today
    has_begun = user.runs.filter(date__gte=user.today).exists()
    return is_todays and not has_begun and notices.is_wanted(user)


def _is_same_turn(notice: Notice, table: Table, seat: Seat) -> bool:
    return (
        table.game.awaited == seat.number
        and seat.is_manned
        and TurnReminder.objects.filter(game=table.game, version=notice.version).exists()
    )


def _may_judge(notice: Notice) -> bool:
    cases = Dispute.objects.open().for_moderator(notice.user_id).filter(pk=notice.case_id or 0)
    return moderators.everyone().filter(pk=notice.user_id).exists() and cases.exists()


def _may_gather(notice: Notice, table: Table, facts: _Facts) -> bool:
    game = table.game
    membership = facts.memberships.get(game.evening.circle_id or 0) if game.evening else None
    if game.status != Status.WAITING or not (membership and membership.has_joined):
        return False
    return not (table.seat_of(notice.user_id) or facts.avoided.intersection(table.user_ids))


def _may_join(notice: Notice, table: Table, facts: _Facts) -> bool:
    if table.seat_of(notice.user_id) or facts.avoided.intersection(table.user_ids):
        return False
    return table.game.invitations.filter(user=notice.user_id, removed=False).exists()
