"""Sitting down at a waiting table and getting up, and what its host can do there."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games import words
from games.chance import dice
from games.models import Block, Game, Seat, Status
from games.models.seats import BOT_COUNT
from games.play import writer
from games.play.table import Table
from games.table import presence, publishing
from games.words import Refused
from zouave_site.accounts.models import User

from . import dealing, notices

MAX_OPEN_TABLES = 100  # waiting or running, for each player
NOT_FOR_GUESTS = gettext_lazy("A guest plays only against bots. Sign up to play with people.")


def join(game_id: str, user: User, *, comes_at_once: bool = True) -> None:
    """Seat a player at a waiting table. A live one waits for those who do not come at once."""
    with writer.editing(game_id) as table:
        if table.seat_of(user.pk):
            return
        if user.is_guest:
            raise Refused(str(NOT_FOR_GUESTS))
        _require_waiting(table, _("Too late: the last seat is taken and the game has begun."))
        if Block.objects.between(user.pk, table.user_ids).exists():
            raise Refused(
                _("You cannot sit here: there is a block between you and another player.")
            )
        invitation = table.game.invitations.filter(user=user).first()
        if invitation and invitation.removed:
            raise Refused(_("The host removed you from this table, so you cannot sit here again."))
        if table.game.keeps_its_seats and not invitation:
            raise Refused(_("This is a rematch: its seats are kept for the last game's players."))
        if table.is_full:
            raise Refused(_("Too late: the last seat is taken."))
        if not invitation and not has_open_seat(table):
            raise Refused(_("The last seat at this table is kept for another player."))
        seat_player(table, user)
        if comes_at_once or not table.game.is_live:
            begin_or_wait(table, user)


def get_up(game_id: str, user: User) -> None:
    """Leave a waiting table, or decline an invitation to it."""
    with writer.locked(game_id) as table:
        is_invited = table.game.invitations.filter(user=user, removed=False).exists()
        if not (is_invited or table.seat_of(user.pk)):
            return
        _require_waiting(table, _("The game has begun, so you can no longer get up."))
        with writer.saving(table):
            give_up_seat(table, user)
        if is_invited:
            notices.Declined.post(table.game, user)


def remove(game_id: str, host: User, seat_id: int, invitee: User | None = None) -> bool:
    """Free a seat, and keep its player from the table. An `invitee` who is named is kept from it
    even if they have got up, or changed seats. Says whether there was anyone to remove."""
    with writer.editing(game_id) as table:
        _require_host(table, host)
        named = (seat for seat in table.seats if seat.pk == seat_id)
        seat = table.seat_of(invitee.pk) if invitee else next(named, None)
        if seat:
            _require_waiting(table, _("The game has begun, so nobody can be removed."))
            invitee = seat.user
        if invitee == host:
            raise Refused(_("You cannot remove yourself. Cancel the table instead."))
        if table.game.status == Status.WAITING:
            if invitee:
                table.game.invitations.update_or_create(user=invitee, defaults={"removed": True})
            if seat and invitee:
                notices.Removed.post(table.game, invitee)
            if seat:
                _vacate(table, seat)
            _close_up(table)
    return bool(seat or invitee)


def start(game_id: str, host: User, *, fill: bool) -> None:
    """Begin with those seated, or with bots in the empty seats, unless the game has begun."""
    with writer.editing(game_id) as table:
        _require_host(table, host)
        if table.game.started_at:
            return
        _require_not_called_off(table)
        if fill:
            seat_bots(table, table.game.seat_count - len(table.seats))
        if len(table.seats) < 2:
            raise Refused(_("A game needs two players. Wait for someone, or fill up with bots."))
        if absent := [str(seat) for seat in table.absent if seat.user != host]:
            refusal = ngettext(
                "A live game needs everyone at the table. Wait for %(names)s, or remove them.",
                "A live game needs everyone at the table. Wait for %(names)s, or remove them.",
                len(absent),
            )
            raise Refused(refusal % {"names": words.listed(absent)})
        dealing.begin(table)


def cancel(game_id: str, host: User) -> None:
    with writer.editing(game_id) as table:
        _require_host(table, host)
        if not table.game.was_called_off:
            _require_waiting(table, _("The game has begun, so the table cannot be cancelled."))
            dealing.call_off(table, Game.CalledOff.CANCELLED)


def withdraw_invitations(user: User, *, from_tables_of: User) -> None:
    kept = user.invitations.filter(removed=False, game__seats__user=from_tables_of)
    for game_id in list(kept.values_list("game", flat=True)):
        with writer.editing(game_id) as table:
            if table.game.status == Status.WAITING and not table.seat_of(user.pk):
                give_up_seat(table, user)


def give_up_seat(table: Table, user: User) -> None:
    """Free the seat that a player has at a waiting table, or that is kept for them there."""
    if user.pk == table.game.host_id:
        dealing.call_off(table, Game.CalledOff.HOST_GONE)
        return
    if seat := table.seat_of(user.pk):
        _vacate(table, seat)
    table.game.invitations.filter(user=user, removed=False).delete()
    publishing.refresh_homes([user.pk])
    _close_up(table)


def has_open_seat(table: Table) -> bool:
    """Whether someone with only the table's address could sit down."""
    game = table.game
    if game.status != Status.WAITING or game.keeps_its_seats:
        return False
    return len(table.seats) + _seats_kept(table) < game.seat_count


def has_room_for_a_table(user: User) -> bool:
    return user.seats.filter(ended_at=None, left=False).count_games() < MAX_OPEN_TABLES


def require_room_for_a_table(user: User) -> None:
    if not has_room_for_a_table(user):
        refusal = _("You sit at %(count)d tables already. Finish or leave one first.")
        raise Refused(refusal % {"count": MAX_OPEN_TABLES})


def seat_player(table: Table, user: User, *, is_away: bool = False) -> None:
    User.objects.lock(user)  # a suspension or a deletion may have crossed with this request
    if not user.is_active:
        raise Refused(_("This account is suspended or deleted, so it cannot take a seat."))
    require_room_for_a_table(user)
    table.seats.append(table.game.seats.create(user=user, stand_in=is_away))


def seat_bots(table: Table, count: int) -> None:
    seated = {seat.bot_number for seat in table.seats}
    free = [number for number in range(BOT_COUNT) if number not in seated]
    for number in dice.sample(free, count):
        seat_bot(table, Seat.for_bot(number, table.game.bot_strength))


def seat_bot(table: Table, seat: Seat) -> None:
    seat.game = table.game
    seat.save()
    table.seats.append(seat)


def begin_or_wait(table: Table, newcomer: User) -> None:
    """Begin if the table is ready. The newcomer counts as present before their page opens."""
    if not table.game.kind.counts_heads:
        return
    if table.is_full and all(seat.user == newcomer for seat in table.absent):
        dealing.begin(table)
    elif table.game.is_live and (seat := table.seat_of(newcomer.pk)):
        seat.watching_until = timezone.now() + presence.WATCHING_LASTS
        seat.save(update_fields=["watching_until"])
        notices.Ready.post(table)


def _vacate(table: Table, seat: Seat) -> None:
    table.seats = [other for other in table.seats if other != seat]
    publishing.refresh_homes([seat.user_id] if seat.user_id else [])
    seat.delete()


def _seats_kept(table: Table) -> int:
    return table.game.invitations.filter(removed=False).exclude(user__in=table.user_ids).count()


def _close_up(table: Table) -> None:
    """Shrink a rematch to the players who can still come, then begin it or call it off."""
    game = table.game
    if not game.keeps_its_seats:
        return
    awaited = _seats_kept(table)
    game.seat_count = len(table.seats) + awaited
    if len(table.user_ids) + awaited < 2:
        dealing.call_off(table, Game.CalledOff.NOBODY_LEFT)
    elif table.is_ready:
        dealing.begin(table)
    else:
        notices.Ready.post(table)


def _require_not_called_off(table: Table) -> None:
    if table.game.was_called_off:
        raise Refused(_("This table was called off."))


def _require_waiting(table: Table, once_begun: str) -> None:
    _require_not_called_off(table)
    if table.game.status != Status.WAITING:
        raise Refused(once_begun)


def _require_host(table: Table, user: User) -> None:
    if table.game.host_id != user.pk:
        raise Refused(_("Only the table's host can do that."))
