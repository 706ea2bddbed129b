"""The two ends of a waiting table: its game begins, or it is called off."""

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
    # Only now, since who plays was not settled, and a circle's games have all been dealt.
    if (last := table.game.follows) and last.rematch_counts(s.user_id for s in table.seats):
        table.game.circle = last.circle
    deal_to(table)


def deal_to(table: Table, deck: Pile = ()) -> None:
    """Begin with the seats in the order that they have, and a shuffled deck unless given one."""
    game = table.game
    for number, seat in enumerate(table.seats):
        seat.number = number
        seat.seen_version = None  # seeing the waiting table was not seeing the deal
    Seat.objects.bulk_update(table.seats, ["number", "seen_version"])
    deck = deck or tuple(dice.sample(full_deck(game.deck_size), game.deck_size))
    deal = Deal.objects.create(game=game, deck=write_cards(deck), salt=secrets.token_hex(16))
    game.commitment = commit_to(deck, deal.salt)
    game.status, game.seat_count, game.turn = Status.PLAYING, len(table.seats), 0
    game.started_at = game.moved_at = timezone.now()
    notices.game_began(table)


def call_off(table: Table, because: Game.CalledOff = Game.CalledOff.EXPIRED) -> None:
    game = table.game
    if not game.void:  # a void is its own reason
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
        # Seats are not equal, so the deal moves one on: who played first now deals.
        first, *others = Table(last).names
        order = {name: number for number, name in enumerate([*others, first])}
        table.seats.sort(key=lambda seat: order.get(str(seat), len(order)))
