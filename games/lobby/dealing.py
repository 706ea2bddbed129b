"""How a table stops waiting: its game begins, or it is called off."""

import secrets

from django.utils import timezone

from games import live, notices
from games.models import Deal, Game, Seat, Status
from games.rules.cards import Pile, full_deck, write_cards
from games.rules.record import commit_to
from games.state.table import Table

dice = secrets.SystemRandom()


def begin(table: Table) -> None:
    _stop_inviting(table.game)
    _draw_seats(table)
    # A rematch joins its circle only as it begins: its players are not known until then, and
    # a circle's pages expect every game of theirs to have been dealt.
    if (last := table.game.follows) and last.rematch_counts(s.user_id for s in table.seats):
        table.game.circle = last.circle
    deal_to(table)


def deal_to(table: Table, deck: Pile = ()) -> None:
    """Begin with the seats in the order that they have, and a shuffled deck unless given one."""
    game = table.game
    for number, seat in enumerate(table.seats):
        seat.number = number
        seat.seen_version = None  # nobody has seen the dealt cards yet
    Seat.objects.bulk_update(table.seats, ["number", "seen_version"])
    deck = deck or tuple(dice.sample(full_deck(game.deck_size), game.deck_size))
    deal = Deal.objects.create(game=game, deck=write_cards(deck), salt=secrets.token_hex(16))
    game.commitment = commit_to(deck, deal.salt)
    game.status, game.seat_count, game.turn = Status.PLAYING, len(table.seats), 0
    game.started_at = game.moved_at = timezone.now()
    notices.game_began(table)


def call_off(table: Table, because: Game.CalledOff = Game.CalledOff.EXPIRED) -> None:
    game = table.game
    if not game.void:  # a voided table needs no other reason
        game.called_off_because = because
    game.status, game.ended_at, game.deadline = Status.OVER, timezone.now(), None
    game.follows = None  # so that the players can ask for the rematch again
    notices.called_off(table)
    _stop_inviting(game)
    live.refresh_homes(table.user_ids)
    game.seats.all().delete()
    table.seats = []


def _stop_inviting(game: Game) -> None:
    live.refresh_homes(game.invitations.values_list("user", flat=True))
    game.invitations.all().delete()


def _draw_seats(table: Table) -> None:
    dice.shuffle(table.seats)
    if last := table.game.follows:
        # Some seats are better than others, so a rematch rotates them: the first goes last.
        first, *others = Table(last).seats
        order = {_occupant(seat): number for number, seat in enumerate([*others, first])}
        table.seats.sort(key=lambda seat: order.get(_occupant(seat), len(order)))


def _occupant(seat: Seat) -> tuple[int | None, int | None]:
    """What identifies a person or a bot from one game to the next."""
    return seat.user_id, seat.bot_number
