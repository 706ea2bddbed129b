"""Choosing each date's deal."""

from datetime import date

from games import rules
from games.chance import dice, new_seed
from games.lobby import dealing
from games.models import DailyDeal, Game, Run, Seat, Strength
from games.models.seats import BOT_COUNT
from games.play import bots
from games.play.history import Moment
from games.play.table import Table
from games.rules import Call, Position
from games.rules.cards import full_deck, read_cards, write_cards
from games.rules.referee import findings
from zouave_site.accounts.models import User

PLAYER = Run.SEAT
SETUP = {"seat_count": 3, "deck_size": Game.DeckSize.TO_TEN, "glance": True, "snap": Game.Snap.FIVE}
MIN_MISTAKES = 3
MAX_TURNS = 36  # so that a faultless run takes about three minutes


def deal_for(day: date) -> DailyDeal:
    """A date's deal, chosen on first use. If two servers choose at once, one is kept."""
    if stored := DailyDeal.objects.filter(date=day).first():
        return stored
    chosen = choose(day)
    secret = {"seed": chosen.seed, "deck": chosen.deck}
    return DailyDeal.objects.get_or_create(date=day, defaults=secret)[0]


def choose(day: date) -> DailyDeal:
    """Shuffle until faultless play wins quickly, and meets enough mistakes to call."""
    while True:
        deck = full_deck(SETUP["deck_size"])
        shuffled = write_cards(tuple(dice.sample(deck, len(deck))))
        deal = DailyDeal(date=day, seed=new_seed(), deck=shuffled)
        position = play_faultlessly(deal)
        mistakes = sum(call.by == PLAYER for call in position.calls)
        if position.out[:1] == (PLAYER,) and mistakes >= MIN_MISTAKES:
            return deal


def open_game(deal: DailyDeal, user: User, *, is_practice: bool = False) -> Game:
    game = Game(host=user, daily=deal, is_practice=is_practice, **SETUP)
    return dealing.open_dealt(game, seats_for(deal, user.pk), read_cards(deal.deck))


def seats_for(deal: DailyDeal, user_id: int) -> list[Seat]:
    return [Seat(user_id=user_id), *recruits(deal.date)]


def recruits(day: date) -> list[Seat]:
    first = day.toordinal() * 2
    return [Seat.for_bot((first + n) % BOT_COUNT, Strength.RECRUIT) for n in range(2)]


def play_faultlessly(deal: DailyDeal) -> Position:
    """Play a deal against its bots at an unsaved table, until somebody is out or it is too long."""
    table = Table(Game(daily=deal, awaited=PLAYER, **SETUP), seats_for(deal, user_id=1))
    for number, seat in enumerate(table.seats):
        seat.number = number
    position, turns = rules.deal(read_cards(deal.deck), len(table.seats)), 0
    while not position.out and turns <= MAX_TURNS:
        table.advance(Moment(position))
        view = table.view
        if not view.held and PLAYER in view.callers and findings(view.open):
            action: rules.Action = Call(PLAYER)
        else:
            plan = bots.plan(table)
            action = plan.action if plan else bots.right_move(view)
        turns += isinstance(action, rules.Lift)
        position = rules.apply(position, action)
    return position
