"""How a table stops waiting: its game begins, or it is called off."""

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from games.chance import dice, new_seed
from games.models import Deal, Game, Seat, Status
from games.play import writer
from games.play.table import Table
from games.rules.cards import Pile, full_deck, write_cards
from games.rules.record import commit_to
from games.table import publishing

from . import notices

SETUP = ("deal_count", "deck_size", "pace", "snap", "glance")  # which a circle has too


# Sent with the `table` of a game's first or only deal, as its cards are dealt.
dealt = Signal()


def begin(table: Table, *, in_this_order: bool = False) -> None:
    _stop_inviting(table.game)
    if not in_this_order:
        _draw_seats(table)
    table.game.has_extra_time = table.has_extra_time
    # A circle watches its rematch, with the fez at stake, but never an outsider's game.
    last, players = table.game.follows, {seat.user_id for seat in table.seats}
    if last and players <= Table(last, []).allowed_watchers:
        table.game.circle = last.circle
    _deal_to(table)


@transaction.atomic
def open_dealt(game: Game, seats: list[Seat], deck: Pile = ()) -> Game:
    """Save a new game and begin it at once, with these seats in this order."""
    game.seat_count = len(seats)
    game.save(force_insert=True)
    with writer.editing(game.pk) as table:
        for seat in seats:
            seat.game = table.game
        table.seats = Seat.objects.bulk_create(seats)
        _deal_to(table, deck)
    return table.game


def _deal_to(table: Table, deck: Pile = ()) -> None:
    """Begin with the seats in the order that they have, and a shuffled deck unless given one."""
    game = table.game
    for number, seat in enumerate(table.seats):
        seat.number = number
        seat.seen_version = None  # nobody has seen the dealt cards yet
    Seat.objects.bulk_update(table.seats, ["number", "seen_version"])
    deck = deck or tuple(dice.sample(full_deck(game.deck_size), game.deck_size))
    deal = Deal.objects.create(game=game, deck=write_cards(deck), salt=new_seed())
    game.commitment = commit_to(deck, deal.salt)
    game.status, game.seat_count, game.turn = Status.PLAYING, len(table.seats), 0
    game.started_at = game.moved_at = timezone.now()
    if game.deal_number == 1:
        if not game.is_final:  # which has a notice of its own
            notices.Began.post(table)
        dealt.send(Game, table=table)


def call_off(table: Table, because: Game.CalledOff = Game.CalledOff.EXPIRED) -> None:
    game = table.game
    if not game.void:  # a voided table needs no other reason
        game.called_off_because = because
    game.status, game.ended_at, game.deadline = Status.OVER, timezone.now(), None
    game.follows = None  # so that the players can ask for the rematch again
    notices.CalledOff.post(table)
    _stop_inviting(game)
    publishing.refresh_homes(table.user_ids)
    game.seats.all().delete()
    table.seats = []


def _stop_inviting(game: Game) -> None:
    publishing.refresh_homes(game.invitations.values_list("user", flat=True))
    # A removal lasts for the whole evening.
    game.invitations.exclude(removed=True, game__evening__isnull=False).delete()
    if game.evening and (circle := game.evening.circle):  # whose page offers the table
        publishing.refresh_homes(circle.memberships.joined().values_list("user", flat=True))


def _draw_seats(table: Table) -> None:
    dice.shuffle(table.seats)
    if last := table.game.follows:
        order = {seat.occupant: n for n, seat in enumerate(moved_on(Table(last).seats))}
        table.seats.sort(key=lambda seat: order.get(seat.occupant, len(order)))


def moved_on(seats: list[Seat]) -> list[Seat]:
    """The seats with the first moved to the end, since some places are better than others."""
    return [*seats[1:], seats[0]]


def begin_or_call_off(table: Table, **kwargs: object) -> None:
    """Deal at a waiting table whose due time has come, if it is ready. If not, it has expired."""
    if table.is_ready:
        begin(table)
    else:
        call_off(table)
