"""Opening a table: a new one, or one that keeps a seat for a rival."""

from datetime import timedelta
from itertools import count

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games import limits
from games.models import Block, Evening, Game, House, Membership, Pace, Seat, Status, Strength
from games.models.game import ID_ALPHABET
from games.notices import reach
from games.play import deadlines, writer
from games.table import publishing
from games.words import Refused
from zouave_site.accounts.models import User

from . import notices
from .seating import NOT_FOR_GUESTS, begin_or_wait, seat_bots, seat_player

FOR_AN_INVITEE = {"seat_count": 2, "deck_size": Game.DeckSize.TO_SEVEN, "glance": True, "snap": 5}
SAME_TAP_WITHIN = timedelta(minutes=1)


def may_open(game: Game, bot_count: int) -> bool:
    """Whether its host may open a table. A guest plays only with bots, unwatched."""
    is_alone = bot_count == game.seat_count - 1 or game.follows_id is not None
    return not game.host.is_guest or (is_alone and not game.listed and not game.kind.has_screen)


@transaction.atomic
def open_table(game: Game, *, bot_count: int = 0, strength: str = Strength.CORPORAL) -> Game:
    """Save a new game, and seat its host and its bots."""
    if not may_open(game, bot_count):
        raise Refused(str(NOT_FOR_GUESTS))
    game.deadline = deadlines.abandoned_at(game) or game.created_at + deadlines.INVITATION_LASTS
    game.bot_strength = strength
    if game.kind.has_screen and game.evening is None:
        game.evening = Evening.objects.create()
    game.save(force_insert=True)
    with writer.editing(game.pk) as table:
        seat_player(table, game.host)
        seat_bots(table, bot_count)
        begin_or_wait(table, game.host)
    return table.game


@transaction.atomic
def open_once(game: Game, request_key: str, *, bot_count: int, strength: str) -> Game:
    """Open a table, or return the one that this very request has opened already."""
    User.objects.lock(game.host)
    if request_key:
        game.pk = _id_for(game.host_id, request_key)
        if earlier := Game.objects.filter(pk=game.pk).first():
            return earlier
    if game.listed:
        require_may_list(game.host_id)
    limits.NEW_TABLES.spend(game.host_id)
    return open_table(game, bot_count=bot_count, strength=strength)


@transaction.atomic
def play_now(user: User) -> Game:
    """A game against bots, with no questions asked, and the shortest deck. Asking again leads to
    the same one, until the player has placed a card in it."""
    User.objects.lock(user)
    setup = {
        "host": user,
        "seat_count": 3,
        "deck_size": Game.DeckSize.TO_SEVEN,
        "pace": Pace.LIVE,
        "snap": Game.Snap.OFF,
        "listed": False,
        "bot_strength": Strength.CORPORAL,
    }
    unplayed = user.seats.filter(ended_at=None, has_played=False, left=False).values("game")
    others = Seat.objects.filter(game=OuterRef("pk"), user__isnull=False).exclude(user=user)
    dealt = Game.objects.filter(~Exists(others), pk__in=unplayed, status=Status.PLAYING, **setup)
    if game := dealt.first():
        return game
    limits.NEW_TABLES.spend(user.pk)
    return open_table(Game(**setup), bot_count=2)


def _id_for(host_id: int, request_key: str) -> str:
    """A new table's id. A repeated request gets the same id, unless the table with that id is
    already over."""
    for use in count():
        digest = salted_hmac("new table", f"{host_id}:{use}:{request_key}", algorithm="sha256")
        game_id = "".join(ID_ALPHABET[byte % len(ID_ALPHABET)] for byte in digest.digest()[:16])
        if not Game.objects.filter(pk=game_id, status=Status.OVER).exists():
            break
    return game_id


def require_may_list(user_id: int) -> None:
    needs_address = settings.SENDS_MAIL and House.read().listing_needs_address
    if needs_address and user_id not in reach.addresses([user_id]):
        raise Refused(
            _(
                "To open a table that anyone can join, you need a confirmed email address. "
                "Add one under Account."
            )
        )


def may_invite(host: User, invitee: User) -> bool:
    """Whether the two have played together or share a circle, so that strangers cannot pester."""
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
def invite(host: User, invitee: User, *, three_deals: bool = False) -> Game:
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
    if accepted := lately.filter(
        seats__user=invitee, seats__ended_at=None, **FOR_AN_INVITEE
    ).first():
        return accepted
    limits.INVITATIONS.spend(host.pk)
    deal_count = Game.DealCount.THREE if three_deals else Game.DealCount.ONE
    game = open_table(Game(host=host, deal_count=deal_count, **FOR_AN_INVITEE))
    game.invitations.create(user=invitee)
    notices.Invited.post(game, [invitee.pk])
    publishing.refresh_homes([invitee.pk])
    return game
