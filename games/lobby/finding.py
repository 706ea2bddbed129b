"""Finding an opponent. A search is an ordinary listed table for two, and one rule chooses it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games import limits
from games.models import Block, Game, Ladder, Seat, Status
from games.models.game import A_SEARCH, GameQuerySet
from games.notices import reach
from games.play import writer
from games.table import publishing
from zouave_site.accounts.models import User

from . import dealing, opening, seating

GONE_AFTER = timedelta(days=3)  # for someone whom no notice can reach


@transaction.atomic
def find(user: User) -> Game:
    """Seat a player with whoever waits for them, or else at a table of their own."""
    if game := _search_again(user) or _just_found(user):
        return game
    if other := waiting_for(user):
        return _sit_at(other, user)
    opening.require_may_list(user.pk)
    limits.NEW_TABLES.spend(user.pk)
    return opening.open_table(Game(host=user, **A_SEARCH))


@transaction.atomic
def come_back(user: User) -> Game | None:
    """Run the rule again for a player who is waiting. Returns their game, if that begins it."""
    game = _search_again(user)
    return game if game and game.started_at else None


def waiting_for(user: User) -> Game | None:
    """The table at which a tap would seat this player."""
    if user.is_on_holiday:
        return None
    tables = _searches().exclude(host__in={user.pk, *Block.objects.avoided_by(user.pk)})
    tables = tables.exclude(invitations__user=user)
    hosts = Seat.objects.filter(game__in=tables).select_related("game__host")
    willing = [seat for seat in hosts if not seat.game.host.is_on_holiday]
    since = timezone.now() - GONE_AFTER
    away = {seat.game.host_id for seat in willing if (seat.seen_at or seat.game.created_at) < since}
    gone = away - reach.reachable(away) if away else away
    found = [seat.game for seat in willing if seat.user_id not in gone]
    rivals = _rivals(user) if len(found) > 1 else set()
    return min(found, key=lambda game: (game.host_id in rivals, game.created_at), default=None)


def _searches() -> GameQuerySet:
    return Game.objects.joinable().filter(**A_SEARCH)


def _search_again(user: User) -> Game | None:
    """Lock every search. If one is this player's, return it, or the game that it gives way to."""
    # Searches take turns, or two players who tap at once would each open a table.
    Ladder.objects.select_for_update().get_or_create(pk=1)
    own = _searches().lock().filter(host=user).first()
    if own is None:
        return None
    if other := waiting_for(user):
        with writer.editing(own.pk) as table:
            seating.give_up_seat(table, user)
        return _sit_at(other, user)
    own.seats.update(seen_at=timezone.now())
    publishing.redraw([own.pk])  # and so the button of everyone who passed them over
    return own


def _sit_at(game: Game, user: User) -> Game:
    with writer.editing(game.pk) as table:
        seating.seat_player(table, user)
        table.seats.reverse()  # whoever is there plays at once
        dealing.begin(table, in_this_order=True)
    return table.game


def _just_found(user: User) -> Game | None:
    """The game that a first tap found, to which a second leads too."""
    unplayed = user.seats.filter(ended_at=None, has_played=False).values("game")
    lately = timezone.now() - opening.SAME_TAP_WITHIN
    bots = Seat.objects.filter(game=OuterRef("pk"), user=None)
    dealt = Game.objects.filter(~Exists(bots), pk__in=unplayed, started_at__gt=lately, **A_SEARCH)
    return dealt.filter(deal_number=1).first()


def _rivals(user: User) -> set[int | None]:
    playing = user.seats.filter(ended_at=None, left=False, game__status=Status.PLAYING)
    seats = Seat.objects.filter(game__in=playing.values("game"), left=False)
    return set(seats.values_list("user", flat=True))
