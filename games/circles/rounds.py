"""Dealing a circle's rounds, by hand or when they are due."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.chance import dice
from games.due import work_through
from games.models import Block, Circle, Membership
from games.words import Refused
from zouave_site.accounts.models import User

from . import members, notices, readiness, schedule, seasons, seating
from .readiness import MAX_IN_PLAY

ROUNDS_REMEMBERED = 5


def deal(circle: Circle, organiser: User, number: int | None) -> bool:
    """Deal the round of this number, and say whether it was still to be dealt. Without a number, a
    request that comes within seconds of the last round is taken for a repeat."""
    with members.editing(circle):
        members.require_organiser(circle, organiser)
        just_dealt = circle.dealt_at and circle.dealt_at > timezone.now() - members.DOUBLE_TAP
        if just_dealt if number is None else number <= circle.rounds:
            return False
        if (coming := schedule.next_round(circle)).waits_for:
            why = _(
                "Round %(number)d is the last, and waits until the season before has been decided."
            )
            raise Refused(why % {"number": coming.number})
        if not _deal(circle):
            why = _(
                "A round needs two members who can sit together. Left out are those who are not "
                "dealt in, are on holiday, or hold cards in %(count)d of the circle's games."
            )
            raise Refused(why % {"count": MAX_IN_PLAY})
    return True


def change_setup(circle: Circle, organiser: User, **fields: Any) -> None:
    with members.editing(circle):
        members.require_organiser(circle, organiser)
        if "name" in fields:
            members.require_allowed_name(circle, fields["name"])
            circle.stock_name = ""
        every = circle.every
        for name, value in fields.items():
            setattr(circle, name, value)
        if circle.every != every:
            schedule.begin(circle)
        circle.save()
        schedule.plan(circle)


def deal_due() -> bool:
    return work_through(Circle.objects.all(), _deal_if_due, when="next_round_at")


def _deal_if_due(circle_id: int) -> None:
    circle = Circle.objects.get(pk=circle_id)
    with members.editing(circle):
        due_at, now = circle.next_round_at, timezone.now()
        if due_at is None or due_at > now:  # another server got here first
            return
        if circle.runs_itself:
            _deal_or_stall(circle)
            return
        # However long the site was down, it makes up one round.
        period = timedelta(days=circle.every)
        circle.next_round_at = due_at + period * ((now - due_at) // period + 1)
        circle.save()
        if schedule.next_round(circle).waits_for:
            return
        if not _deal(circle):
            notices.NotDealt.post(circle)
        elif circle.memberships.exclude(left_out="").exists():
            notices.LeftOut.post(circle)


def _deal_or_stall(circle: Circle) -> None:
    """Deal the round of a circle that runs itself. This can happen daily, so the organiser is told
    only what is new."""
    left_out = circle.memberships.exclude(left_out="").values_list("user", flat=True)
    before = set(left_out.all())
    if not _deal(circle):
        if not circle.is_stalled:
            notices.NotDealt.post(circle)
        schedule.stall(circle)
    elif not before.issuperset(left_out):
        notices.LeftOut.post(circle)


def _deal(circle: Circle) -> bool:
    """Deal a round, and say whether any table could be seated."""
    hindrances = {
        user.pk: readiness.hindrances(user, [circle.pk]).get(circle.pk)
        for user in members.lock_the_willing(circle)
    }
    players = [user_id for user_id, hindrance in hindrances.items() if not hindrance]
    blocks = Block.objects.filter(blocker__in=players, blocked__in=players)
    pairs = {seating.Pair(pair) for pair in blocks.values_list("blocker", "blocked")}
    tables = seating.arrange(players, pairs, _latest_tables(circle, len(players)), dice)
    if not tables:
        return False
    circle.rounds, circle.dealt_at, circle.is_stalled = circle.rounds + 1, timezone.now(), False
    seasons.begin_round(circle, tables)
    circle.memberships.exclude(left_out="").update(left_out="")
    for user_id in set(hindrances).difference(*tables):
        why = hindrances[user_id] or Membership.LeftOut.NO_SEAT
        circle.memberships.filter(user=user_id).update(left_out=why)
    circle.save()
    schedule.plan(circle)
    return True


def _latest_tables(circle: Circle, player_count: int) -> list[list[int]]:
    count = ROUNDS_REMEMBERED * (player_count // seating.IN_A_CLUB + 1)
    games = circle.games.filter(deal_number=1).order_by("-created_at").prefetch_related("seats")
    return [[seat.user_id for seat in game.seats.all() if seat.user_id] for game in games[:count]]
