"""A site's worth of sample games, all made by really playing."""

import random
from collections.abc import Callable

from django.utils.crypto import get_random_string

from games import lobby, play, talk
from games.access import moderators
from games.models import Dispute, Game, Pace, Strength
from games.moderation import disputes
from games.policy import bots
from games.rules import Action, Call, Place
from games.rules.actions import write_action
from games.rules.referee import belongs
from games.state.table import Table
from zouave_site.accounts.models import User

PLAYERS = ("Ann", "Ben", "Cy")
MODERATOR = "Mona"

_dice = random.Random()


def fill_site() -> dict[str, str]:
    """Returns each account's password."""
    passwords = {name: get_random_string(12) for name in (*PLAYERS, MODERATOR)}
    ann, ben, cy, mona = (User.objects.create_user(n, password=p) for n, p in passwords.items())
    moderators.appoint(mona)

    finished = _begin([ann, ben, cy], Game.DeckSize.TO_TEN, listed=True)
    _slip_and_be_called(finished)
    _play_until(finished, lambda table: not table.is_playing, careless=True)

    disputed = _begin([ann, ben, cy], Game.DeckSize.FULL, listed=True)
    _play_until(disputed, lambda table: table.game.version > 6 and table.to_play.user == ben)
    call = _slip_and_be_called(disputed).position.calls[-1]
    statement = "My thumb slipped as the bus went over a bump."
    disputes.dispute_call(disputed, call.number, ben, Dispute.Ground.SLIP, statement)
    talk.say(disputed, ben, "That was the bus's fault.")
    talk.say(disputed, cy, "Tell it to the moderator!")

    for rival, waits_for in ((ben, ann), (cy, cy)):
        game_id = _begin([ann, rival], Game.DeckSize.FULL, listed=False)
        _play_until(game_id, lambda t, u=waits_for: t.game.version > 8 and t.to_play.user == u)

    lobby.open_table(
        Game(host=cy, seat_count=4, deck_size=Game.DeckSize.TO_SEVEN, listed=True), bot_count=1
    )
    return passwords


def _begin(players: list[User], deck_size: int, *, listed: bool) -> str:
    host, *guests = players
    game = Game(
        host=host, seat_count=len(players), deck_size=deck_size, pace=Pace.THREE_DAYS, listed=listed
    )
    lobby.open_table(game)
    for guest in guests:
        lobby.join(game.pk, guest)
    return game.pk


def _submit(table: Table, action: Action) -> Table:
    written = write_action(action)
    user_id = table.seats[int(written["seat"])].user_id
    assert user_id
    return play.submit(table.game.pk, user_id, written, table.game.version)


def _play_until(game_id: str, done: Callable[..., bool], *, careless: bool = False) -> Table:
    table, habits = Table.read(game_id), bots.HABITS[Strength.CORPORAL]
    while not done(table):
        view = table.view
        if not careless:
            table = _submit(table, bots.right_move(view))
        elif view.callers and not view.held and bots.would_call(view, habits, _dice):
            table = _submit(table, Call(view.callers[0]))
        else:
            table = _submit(table, bots.fallible_move(view, habits, _dice))
    return table


def _slip_and_be_called(game_id: str) -> Table:
    table = _play_until(game_id, lambda table: table.view.held)
    view, seat = table.view, table.position.turn
    assert view.held
    wrong = next(spot for spot in view.spots if spot not in belongs(view.tops, seat, view.held))
    table = _submit(table, Place(seat, wrong))
    return _submit(table, Call(table.view.callers[0]))
