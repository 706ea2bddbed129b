"""The next game of an evening in one room, where nobody need ask for their seat again."""

from contextlib import suppress

from django.forms import model_to_dict
from django.utils.translation import gettext as _

from games import limits
from games.lobby import dealing
from games.lobby.opening import open_table
from games.lobby.seating import has_room_for_a_table, seat_bot, seat_player
from games.models import Block, Game, Invitation, Seat, Status
from games.play import writer
from games.play.table import Table
from games.rules.cards import max_seats
from games.words import Refused
from zouave_site.accounts.models import User


def go_on(last: Table, asker: User, *, at_once: bool) -> Game:
    """Seat at a new table all who stayed to the end of the last game, and deal unless it is to wait
    for newcomers. Whoever is away keeps their stand-in, and whoever cannot sit is left out."""
    removals = Invitation.objects.filter(game__evening=last.game.evening, removed=True)
    removed = set(removals.values_list("user", flat=True))
    if asker.pk in removed:
        raise Refused(_("The host removed you from this table, so you cannot sit here again."))
    limits.NEW_TABLES.spend(asker.pk)
    game = Game(
        host=_host(last, asker, must_be_here=not at_once),
        follows=last.game,
        evening=last.game.evening,
        **model_to_dict(last.game, dealing.SETUP),
    )
    game.seat_count = max_seats(game.deck_size)
    # In the order of their ids, since two rematches may share players.
    for user in User.objects.filter(pk__in=last.user_ids).order_by("pk"):
        User.objects.lock(user)
    open_table(game, strength=last.game.bot_strength)
    with writer.editing(game.pk) as table:
        for user_id in removed:
            game.invitations.create(user_id=user_id, removed=True)
        if not table.seat_of(asker.pk):
            seat_player(table, asker)
        for seat in (seat for seat in last.seats if not table.seat_of(seat.user_id)):
            if seat.bot_number is not None:
                seat_bot(table, Seat.for_bot(seat.bot_number, seat.strength))
            elif seat.user and not seat.left and seat.user_id not in removed:
                with suppress(Refused):
                    if not Block.objects.between(seat.user.pk, table.user_ids).exists():
                        seat_player(table, seat.user, is_away=seat.stand_in)
        if at_once and len(table.seats) > 1:
            dealing.begin(table)
    return table.game


def waiting_after(game: Game) -> Game | None:
    """The later table of its evening at which a latecomer can sit down."""
    if game.evening_id is None or game.status == Status.WAITING:
        return None
    return Game.objects.filter(evening=game.evening_id, status=Status.WAITING).first()


def now_at(game: Game, user_id: int | None) -> Game | None:
    """Where a player should be instead: the later or, after a table that was called off, the last
    game of its evening, if they have a seat there."""
    latest = game.evening.latest_game() if game.evening else game
    return latest if latest != game and latest.seats.filter(user=user_id or 0).exists() else None


def _host(last: Table, asker: User, *, must_be_here: bool) -> User:
    """The same one, if they can play on. A table that waits is started by its host."""
    seat = last.seat_of(last.game.host_id)
    host = seat.user if seat and seat.is_manned and (seat.is_watching or not must_be_here) else None
    can_stay = host and host.is_active and has_room_for_a_table(host)
    return (
        host if host and can_stay and host.pk not in Block.objects.avoided_by(asker.pk) else asker
    )
