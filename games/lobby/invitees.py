"""Whom a player may invite, and inviting one of them to a game."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from games import live, notices
from games.access import rate_limits
from games.models import Block, Game, Membership, Status
from games.words import Refused
from zouave_site.accounts.models import User

from .opening import open_table, usual_deal_count

SETUP = {"seat_count": 2, "deck_size": Game.DeckSize.TO_SEVEN, "glance": True, "snap": 5}
SAME_TAP_WITHIN = timedelta(minutes=1)


def may_invite(host: User, invitee: User) -> bool:
    """Only if the two have played together or share a circle, so that strangers cannot pester."""
    if (
        host == invitee
        or not invitee.is_active
        or Block.objects.between(host.pk, [invitee.pk]).exists()
    ):
        return False
    beside = invitee.seats.filter(game=OuterRef("game"), number__isnull=False)
    circles = invitee.memberships.joined().values("circle")
    return (
        host.seats.filter(Exists(beside)).exists()
        or Membership.objects.joined().filter(user=host, circle__in=circles).exists()
    )


@transaction.atomic
def invite(host: User, invitee: User) -> Game:
    """Open a slow table for two that keeps the invitee's seat, unless one is waiting already."""
    User.objects.lock(host)
    if not may_invite(host, invitee):
        raise Refused(
            _("You can invite players that you have played with, or share a circle with.")
        )
    waiting = invitee.invitations.filter(
        removed=False, game__host=host, game__status=Status.WAITING
    )
    if kept := waiting.first():
        return kept.game
    lately = Game.objects.filter(
        host=host, deal_number=1, created_at__gt=timezone.now() - SAME_TAP_WITHIN
    )
    if accepted := lately.filter(seats__user=invitee, seats__ended_at=None, **SETUP).first():
        return accepted
    rate_limits.INVITATIONS.spend(host.pk)
    deal_count = min(usual_deal_count(host), usual_deal_count(invitee))
    game = open_table(Game(host=host, deal_count=deal_count, **SETUP))
    game.invitations.create(user=invitee)
    notices.invited(game, [invitee.pk])
    live.refresh_homes([invitee.pk])
    return game
