"""Making up a turn for the drill."""

import random
from dataclasses import replace
from itertools import accumulate

from games import rules
from games.rules import OWN, Action, Card, Lift, Place, Position, Spot
from games.rules.cards import Pile, full_deck
from games.rules.layout import Layout, Packs
from games.rules.referee import Mistake, Placement, judge, spots

TOP_RANK = 13


def make_turn(
    dice: random.Random, *, seats: int, cards: int, mistake: Mistake | None = None
) -> list[Position]:
    """A turn of two or more cards by the last seat: the position before it, and after each action.

    A faultless turn and one with a single mistake are both played at the same table, and only
    then is one of them picked. So neither the table nor the turn's length hints at the answer.
    """
    mistake = mistake or dice.choice(list(Mistake))
    while True:
        table = _set_table(dice, seats)
        plan: list[Mistake | None] = [None] * cards
        plan[dice.randrange(cards)] = mistake
        wrong = _play(table, plan, dice)
        right = wrong and _play(table, [None] * cards, dice)
        if wrong and right:
            return _played_out(table, dice.choice([wrong, right]).open)


def _played_out(table: Position, turn: tuple[Placement, ...]) -> list[Position]:
    """The turn from its lift, with the cards that it needs on top of its player's first pack."""
    layout, seat, cards = table.layout, table.turn, [placed.card for placed in turn]
    assert layout.held
    rest = [card for card in (*layout.seats[seat].first, layout.held) if card not in cards]
    seats = (*layout.seats[:seat], replace(layout.seats[seat], first=(*rest, *reversed(cards))))
    actions: list[Action] = [Lift(seat), *(Place(seat, placed.on) for placed in turn)]
    start = Position(TOP_RANK, Layout(layout.table, seats), turn=seat)
    return list(accumulate(actions, rules.apply, initial=start))


def _set_table(dice: random.Random, seats: int) -> Position:
    """The middle of a game, with the last seat's first card in hand."""
    deck = dice.sample(full_deck(4 * TOP_RANK), 4 * TOP_RANK)
    table_rank = deck[0].rank
    piles = [_take_run(deck, table_rank, dice.randint(1, 6)) for _ in range(dice.randint(1, 3))]
    packs = []
    for seat in range(seats):
        cards, second = tuple(deck[seat::seats]), dice.randint(1, 3)
        packs.append(Packs(cards[second:], cards[:second], turned=True))
    position = Position(TOP_RANK, Layout(tuple(piles), tuple(packs)), turn=seats - 1)
    return rules.apply(position, Lift(position.turn))


def _take_run(deck: list[Card], first_rank: int, length: int) -> Pile:
    ranks = [(first_rank + step - 1) % TOP_RANK + 1 for step in range(length)]
    run = tuple(next(card for card in deck if card.rank == rank) for rank in ranks)
    for card in run:
        deck.remove(card)
    return run


def _play(position: Position, plan: list[Mistake | None], dice: random.Random) -> Position | None:
    """Make each placement right or wrong as planned, if the player's cards allow it."""
    for number, mistake in enumerate(plan, start=1):
        last = number == len(plan)
        choices = [(c, spot) for c, spot in _choices(position, mistake) if (spot == OWN) == last]
        if not choices:
            return None
        card, spot = dice.choice(choices)
        position = rules.apply(_with_in_hand(position, card), Place(position.turn, spot))
    return position


def _choices(position: Position, mistake: Mistake | None) -> list[tuple[Card, Spot]]:
    seat, tops, choices = position.turn, position.tops, []
    for card in position.layout.seats[seat].first:
        for spot in spots(tops, seat):
            finding = judge(Placement(position.version, seat, card, spot, tops))
            if (finding.mistake if finding else None) == mistake:
                choices.append((card, spot))
    return choices


def _with_in_hand(position: Position, card: Card) -> Position:
    """Swap the card in hand for one from the player's first pack."""
    layout, seats = position.layout, list(position.layout.seats)
    assert layout.held
    packs = seats[position.turn]
    first = tuple(layout.held if other == card else other for other in packs.first)
    seats[position.turn] = replace(packs, first=first)
    return replace(position, layout=Layout(layout.table, tuple(seats), card))
