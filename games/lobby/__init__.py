"""Opening a table, taking seats, and dealing."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.forms import model_to_dict
from django.utils import timezone

from games import live, notices, play
from games.models import Block, Deal, Game, Invitation, Pace, Seat, Status, Strength
from games.policy import bots, deadlines
from games.rules import Refused
from games.rules.cards import full_deck, write_cards
from games.rules.record import commit_to
from games.state.table import Table
from zouave_site.accounts.models import User

MAX_OPEN_TABLES = 100  # waiting or running, for each player
DOUBLE_TAP = timedelta(seconds=3)

_random = secrets.SystemRandom()


@transaction.atomic
def open_table(game: Game, *, bot_count: int = 0, strength: str = Strength.CORPORAL) -> Game:
    """Save a new game, and seat its host and its bots."""
    game.deadline = game.created_at + deadlines.INVITATION_LASTS
    game.save(force_insert=True)
    with play.editing(game.pk) as table:
        _seat(table, game.host)
        _seat_bots(table, bot_count, strength)
        _begin_if_full(table)
    return table.game


@transaction.atomic
def play_now(user: User) -> Game:
    """A game against bots, with no questions asked."""
    User.objects.select_for_update(no_key=True).get(
        pk=user.pk
    )  # so that a double tap makes one game
    setup = {"host": user, "seat_count": 3, "deck_size": Game.DeckSize.TO_TEN, "pace": Pace.LIVE}
    just_begun = Game.objects.filter(
        seats__user=user, seats__ended_at=None, started_at__gt=timezone.now() - DOUBLE_TAP, **setup
    )
    return just_begun.first() or open_table(Game(**setup), bot_count=2)


def rematch(game_id: str, user: User) -> Game:
    """Open a table for the same players, or join the one that another of them has opened."""
    with play.editing(game_id) as last:
        if not last.seat_of(user.pk) or last.game.status != Status.OVER:
            raise Refused("Only the players of a finished game can ask for a rematch.")
        game = Game.objects.filter(follows=last.game).first() or _open_rematch(last, user)
    join(game.pk, user)  # only now, so that the two games are never locked together
    return game


def join(game_id: str, user: User) -> None:
    with play.editing(game_id) as table:
        if table.seat_of(user.pk):
            return
        _require_waiting(table, "Too late: the last seat is taken and the game has begun.")
        if Block.objects.between(user.pk, table.user_ids).exists():
            raise Refused("You cannot sit here: there is a block between you and another player.")
        invitation = table.game.invitations.filter(user=user).first()
        if invitation and invitation.removed:
            raise Refused("The host removed you from this table, so you cannot sit here again.")
        if table.game.follows_id and not invitation:
            raise Refused("This is a rematch: its seats are kept for the last game's players.")
        _seat(table, user)
        _begin_if_full(table)


def get_up(game_id: str, user: User) -> None:
    with play.editing(game_id) as table:
        _require_waiting(table, "The game has begun, so you can no longer get up.")
        if not (table.seat_of(user.pk) or table.game.invitations.filter(user=user).exists()):
            raise Refused("You have no seat at this table.")
        give_up_seat(table, user)


def remove(game_id: str, host: User, seat_id: int) -> None:
    with play.editing(game_id) as table:
        _require_host(table, host)
        seat = next((s for s in table.seats if s.pk == seat_id and s.user != host), None)
        if seat and seat.user:
            table.game.invitations.update_or_create(user=seat.user, defaults={"removed": True})
            notices.removed(table.game, seat.user.pk)
        if seat:
            _vacate(table, seat)
            _close_up(table)


def withdraw_invitations(user: User, *, from_tables_of: User) -> None:
    kept = user.invitations.filter(removed=False, game__seats__user=from_tables_of)
    for game_id in list(kept.values_list("game", flat=True)):
        with play.editing(game_id) as table:
            if table.game.status == Status.WAITING and not table.seat_of(user.pk):
                give_up_seat(table, user)


def start(game_id: str, host: User, *, fill: bool) -> None:
    """Begin with those seated, or with bots in the empty seats."""
    with play.editing(game_id) as table:
        _require_host(table, host)
        if fill:
            strength = next((s.strength for s in table.seats if s.is_bot), Strength.CORPORAL)
            _seat_bots(table, table.game.seat_count - len(table.seats), strength)
        if len(table.seats) < 2:
            raise Refused("A game needs two players. Wait for a guest, or fill up with bots.")
        _begin(table)


def cancel(game_id: str, host: User) -> None:
    with play.editing(game_id) as table:
        _require_host(table, host)
        call_off(table)


def give_up_seat(table: Table, user: User) -> None:
    """Free the seat that a player has at a waiting table, or that is kept for them there."""
    if user.pk == table.game.host_id:
        call_off(table)
        return
    if seat := table.seat_of(user.pk):
        _vacate(table, seat)
    table.game.invitations.filter(user=user, removed=False).delete()
    live.refresh_homes([user.pk])
    _close_up(table)


def _vacate(table: Table, seat: Seat) -> None:
    table.seats = [other for other in table.seats if other != seat]
    live.refresh_homes([seat.user_id] if seat.user_id else [])
    seat.delete()


def _close_up(table: Table) -> None:
    """A rematch waits only for those who can still come."""
    game = table.game
    if not game.follows_id:
        return
    awaited = game.invitations.filter(removed=False).exclude(user__in=table.user_ids)
    game.seat_count = len(table.seats) + awaited.count()
    if len(table.user_ids) + awaited.count() < 2:
        call_off(table)
    else:
        _begin_if_full(table)


def call_off(table: Table) -> None:
    game = table.game
    game.status, game.ended_at, game.deadline = Status.OVER, timezone.now(), None
    _stop_inviting(game)
    game.follows = None  # so that the players can ask for the rematch again
    live.refresh_homes(table.user_ids)
    game.seats.all().delete()
    table.seats = []


def _open_rematch(last: Table, host: User) -> Game:
    avoided = {host.pk, *Block.objects.avoided_by(host.pk)}
    invited = [
        s.user for s in last.seats if s.user and s.user.is_active and s.user.pk not in avoided
    ]
    bots_again = [seat for seat in last.seats if seat.is_bot]
    if not invited and not bots_again:
        raise Refused("Nobody from this game can play a rematch with you. Open a new table.")
    same = model_to_dict(last.game, ("deck_size", "pace", "snap", "listed"))
    seat_count = 1 + len(invited) + len(bots_again)
    game = open_table(Game(host=host, follows=last.game, seat_count=seat_count, **same))
    with play.editing(game.pk) as table:
        for bot in bots_again:
            table.seats.append(game.seats.create(bot_name=bot.bot_name, strength=bot.strength))
        Invitation.objects.bulk_create(Invitation(game=game, user=user) for user in invited)
        _begin_if_full(table)
    notices.invited(game, [user.pk for user in invited])
    live.refresh_homes(user.pk for user in invited)
    return game


def _stop_inviting(game: Game) -> None:
    live.refresh_homes(game.invitations.values_list("user", flat=True))
    game.invitations.all().delete()


def _require_waiting(table: Table, once_begun: str) -> None:
    if table.game.was_called_off:
        raise Refused("This table was called off.")
    if table.game.status != Status.WAITING:
        raise Refused(once_begun)


def _require_host(table: Table, user: User) -> None:
    if table.game.host_id != user.pk:
        raise Refused("Only the table's host can do that.")
    _require_waiting(table, "The game has already begun.")


def _seat(table: Table, user: User) -> None:
    if user.seats.filter(ended_at=None, left=False).count() >= MAX_OPEN_TABLES:
        raise Refused(f"You sit at {MAX_OPEN_TABLES} tables already. Finish or leave one first.")
    table.seats.append(table.game.seats.create(user=user))


def _seat_bots(table: Table, count: int, strength: str) -> None:
    free_names = [name for name in bots.NAMES if name not in table.names]
    for name in _random.sample(free_names, count):
        table.seats.append(table.game.seats.create(bot_name=name, strength=strength))


def _begin_if_full(table: Table) -> None:
    if len(table.seats) == table.game.seat_count:
        _begin(table)


def _begin(table: Table) -> None:
    game = table.game
    _stop_inviting(game)
    _draw_seats(table)
    deck, salt = (
        tuple(_random.sample(full_deck(game.deck_size), game.deck_size)),
        secrets.token_hex(16),
    )
    Deal.objects.create(game=game, deck=write_cards(deck), salt=salt)
    game.commitment = commit_to(deck, salt)
    game.status, game.seat_count, game.turn = Status.PLAYING, len(table.seats), 0
    game.started_at = game.moved_at = timezone.now()
    notices.game_began(table)
    play.begin_turn(table)


def _draw_seats(table: Table) -> None:
    _random.shuffle(table.seats)
    if last := table.game.follows:
        # Seats are not equal, so the deal moves one on: who played first now deals.
        first, *others = Table(last).names
        order = {name: number for number, name in enumerate([*others, first])}
        table.seats.sort(key=lambda seat: order.get(seat.name, len(order)))
    for number, seat in enumerate(table.seats):
        seat.number = number
        seat.seen_version = None  # a look at the waiting table was no look at the deal
    Seat.objects.bulk_update(table.seats, ["number", "seen_version"])
