"""Whether a notice is still worth sending."""

from datetime import timedelta

from django.utils import timezone

from games.access import moderators
from games.models import Block, Dispute, Membership, Notice, Seat, Status, TurnReminder
from games.state.table import Table

from . import mornings, turns

Kind = Notice.Kind

TOO_OLD = timedelta(days=30)


def still_matters(notice: Notice, table: Table | None) -> bool:
    if notice.ready_at < timezone.now() - TOO_OLD:
        return False
    if notice.kind in (Kind.RULING, Kind.REMOVED, Kind.FORFEIT, Kind.REINSTATED):
        return True
    if notice.kind == Kind.CASE:
        return _may_judge(notice)
    if table is None:
        return _matters_to_player(notice)
    if notice.kind == Kind.DECLINED:
        blocks = Block.objects.between(notice.user_id, [notice.about_id or 0])
        return not table.seat_of(notice.about_id) and not blocks.exists()
    seat = table.seat_of(notice.user_id)
    if seat is None:
        return notice.kind == Kind.INVITED and _may_join(notice, table)
    match notice.kind:
        case Kind.TURN:
            return _is_same_turn(notice, table, seat) and not _has_seen(notice, table, seat)
        case Kind.DEADLINE:
            return _is_same_turn(notice, table, seat) and turns.deadline_is_near(table.game)
        case Kind.READY:
            return table.game.status == Status.WAITING and table.is_full and seat in table.absent
        case Kind.STAND_IN:
            return table.is_playing and seat.stand_in and not seat.left
        case Kind.BEGAN:
            return table.is_playing and not _has_seen(notice, table, seat)
        case Kind.ZOUAVED | Kind.ENDED:
            return not _has_seen(notice, table, seat)
        case Kind.DISPUTE:
            return notice.case is not None and notice.case.is_open
    return False  # an invitation that has been taken up


def _matters_to_player(notice: Notice) -> bool:
    user = notice.user
    membership = user.memberships.filter(circle=notice.circle_id or 0)
    match notice.kind:
        case Kind.CIRCLE:
            return membership.filter(state=Membership.State.INVITED).exists()
        case Kind.SAT_OUT:
            return membership.joined().filter(dealt_in=False).exists()
        case Kind.EXPELLED:
            return membership.filter(state=Membership.State.REMOVED).exists()
        case Kind.RENAMED:
            return user.must_choose_a_name
    is_todays = timezone.localdate(notice.ready_at, user.zone) == user.today
    has_begun = user.runs.filter(date__gte=user.today).exists()
    return is_todays and not has_begun and mornings.is_wanted(user)


def _is_same_turn(notice: Notice, table: Table, seat: Seat) -> bool:
    return (
        table.game.awaited == seat.number
        and seat.is_manned
        and TurnReminder.objects.filter(game=table.game, version=notice.version).exists()
    )


def _has_seen(notice: Notice, table: Table, seat: Seat) -> bool:
    if seat.seen_version is not None and seat.seen_version >= notice.version:
        return True
    # A player also saw what they brought about, and whatever they have acted on since.
    return table.game.moves.made_by(seat).filter(number__gte=notice.version - 1).exists()


def _may_judge(notice: Notice) -> bool:
    cases = Dispute.objects.open().for_moderator(notice.user_id).filter(pk=notice.case_id or 0)
    return moderators.everyone().filter(pk=notice.user_id).exists() and cases.exists()


def _may_join(notice: Notice, table: Table) -> bool:
    blocks = Block.objects.between(notice.user_id, table.user_ids)
    kept = table.game.invitations.filter(user=notice.user_id, removed=False)
    return kept.exists() and not blocks.exists()
