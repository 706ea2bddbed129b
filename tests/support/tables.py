"""Setting a table and playing at it, through the same functions as the site."""

import random
from contextlib import contextmanager
from functools import cache
from unittest import mock

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from games.chance import dice
from games.lobby import opening, seating
from games.models import DailyDeal, Game, Pace, moderators
from games.moderation import reports, rulings
from games.play import bots, taps, writer
from games.play.table import Table
from games.rules.actions import write_action
from games.rules.cards import full_deck, max_seats, read_cards
from zouave_site.accounts.models import User

PASSWORD = "madder-and-navy"
GLANCE = {"glance": True, "snap": 5}


@cache
def _hashed_password():
    return make_password(PASSWORD)


def make_user(name, **fields):
    return User.objects.create(username=name, password=_hashed_password(), **fields)


def make_guest():
    return User.objects.create_guest(time_zone="")


def make_moderator(name):
    user = make_user(name)
    moderators.appoint(user)
    return user


def short_deck():
    """Without a mistake, two players finish this in 20 actions, and turn a pack over on the way."""
    return tuple(random.Random(1093).sample(full_deck(28), 28))


def store_a_short_deal(day):
    """Unless that date has its deal. A faultless run wins in 35 actions, with three calls."""
    deck = (
        "3H 6S 9H AC AS 2D 2H 3C 5H 3D 7H 7D 7C 2C 3S 4S 4H 8H 6C 9S "
        "5D 6D 7S 5C 8C AD 8S 10H 9C 9D 6H 8D 4D 10S 5S AH 4C 10C 2S 10D"
    )
    short = {"seed": "52d55745db4ab4b844dd5c13878bd88d", "deck": deck}
    return DailyDeal.objects.get_or_create(date=day, defaults=short)[0]


def stack(table_card, *hands, size=28):
    """A deck that deals each seat these cards first, in the order in which they are lifted."""
    hands = [list(read_cards(hand)) for hand in hands]
    last = read_cards(table_card)
    chosen = {*last, *(card for hand in hands for card in hand)}
    rest = [card for card in full_deck(size) if card not in chosen]
    deck = []
    for index in reversed(range(size - 1)):
        hand = hands[index % len(hands)]
        deck.append(hand.pop(0) if hand else rest.pop())
    return (*reversed(deck), *last)


@contextmanager
def rigged(deck=None):
    """Seat players in the order in which they came, and deal this deck or a seeded one."""
    seeded = random.Random(1860).sample

    def sample(items, count):
        return deck if deck and count == len(deck) else seeded(items, count)

    with mock.patch.multiple(dice, shuffle=lambda seats: None, sample=sample):
        yield


def open_table(host, seats=2, bot_count=0, strength="corporal", **setup):
    setup = {"deck_size": 28, "pace": Pace.THREE_DAYS} | setup
    game = Game(host=host, seat_count=seats, **setup)
    return opening.open_table(game, bot_count=bot_count, strength=strength)


def begin(*players, deck=None, bot_count=0, **setup):
    """A begun game. The host is seat 0, then come any bots, then the other players."""
    host, *others = players
    if deck:
        setup["deck_size"] = len(deck)
    with rigged(deck):
        game = open_table(host, len(players) + bot_count, bot_count, **setup)
        for other in others:
            seating.join(game.pk, other)
    game.refresh_from_db()
    return game


def read(game):
    return Table.read(game.pk)


def do(game, user, *actions, version=None):
    """Make actions such as "lift", "call" or, to place, "own" and "table:0"."""
    for action in actions:
        game.refresh_from_db()
        asked = {"do": action} if action in ("lift", "call", "leave") else {"do": "place"}
        at = game.version if version is None else version
        writer.submit(game.pk, user.pk, {**asked, "on": action}, at)
    game.refresh_from_db()
    return read(game)


def watch(game, user):
    """Begin a look."""
    game.refresh_from_db()
    return taps.begin_look(game.pk, user.pk, game.version)


def let_stand(game, user):
    watch(game, user)
    return taps.let_stand(game.pk, user.pk, game.version)


def play_rightly(game, until=lambda table: False):
    """Play every seat without a mistake, to the end or until told to stop."""
    table = read(game)
    while table.is_playing and not until(table):
        if table.has_look_due:
            table = let_stand(game, table.awaited.user)
        else:
            action = write_action(bots.right_move(table.view))
            table = writer.submit(game.pk, table.to_play.user_id, action, table.game.version)
    game.refresh_from_db()
    return table


def begin_match(*players, **setup):
    """Its three deals, in their order. All are dealt the same cards."""
    first = begin(*players, deal_count=3, **setup)
    return list(first.all_deals().order_by("deal_number"))


def void(game, reporter, moderator):
    case = reports.file(game, reporter, "They sit side by side.")
    rulings.rule(case, moderator, "void", "So they do.")


def gather(host, *others, deck_size=52):
    """A table in one room, which waits for its host to start."""
    game = open_table(host, max_seats(deck_size), pace=Pace.NONE, deck_size=deck_size)
    for other in others:
        seating.join(game.pk, other)
    return game


def play_out_live(game, time):
    """Like `play_rightly`, but it waits out each pause for calls, and for stand-ins."""
    while read(game).is_playing:
        time.passes(seconds=2)
        table = read(game)
        is_paused = table.game.moved_at == timezone.now()
        if table.is_playing and table.to_play.is_manned and not is_paused:
            action = write_action(bots.right_move(table.view))
            writer.submit(game.pk, table.to_play.user_id, action, table.game.version)


def begin_a_rout(*players, **setup):
    """Four seats, of which the first can shed every card in its first turn, by `shed_all`."""
    deck = stack("AS", "2H 3H 4H 5H 6H 7H AH", "AD 2D 5C", "5D", "6D")
    return begin(*players, deck=deck, bot_count=4 - len(players), **setup)


def shed_all(game, user, last_on="table:new"):
    return do(game, user, "lift", *["table:0"] * 6, last_on)


def honours_in(circle):
    return {one.user_id: one.honours for one in circle.memberships.active() if one.honours}


def fez_wearers(circle):
    return {user_id for user_id, honours in honours_in(circle).items() if "fez" in honours}
