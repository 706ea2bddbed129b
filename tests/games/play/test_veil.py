"""The veil is a secret like the deck. Each game here has a twin that differs only in the veiled
turn, so whatever differs between their pages has been given away."""

import random
import re

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client

from games.models import Actor, Notice, Strength
from games.play import bots, history, taps, writer
from games.rules import OWN, Call, Place
from games.rules.actions import write_action
from games.table import feeds
from games.words import card_name
from tests.support.reading import worded
from tests.support.tables import GLANCE, begin, make_user, read, watch

pytestmark = pytest.mark.django_db(transaction=True)

CARELESS = bots.Habits(slips=0.3, bluffs=0.3, spots=0.5, imagines=0.05)
DIFFERS_BY_RIGHT = re.compile(
    r'name="csrfmiddlewaretoken" value="\w+"'
    r'|data-(version|revision|turn)="\d+"|id="version-\d+" name="version" value="\d+"'
    r'|field-(version|revision)">.*?</div>\s*</div>',
    re.S,
)


def submit(table, action):
    user_id = table.seats[action.seat].user_id
    return writer.submit(table.game.pk, user_id, write_action(action), table.game.version)


def outputs(game, viewers):
    """Everything that these viewers can get to see of a game."""
    table, address, found = read(game), game.get_absolute_url(), {}
    cache.clear()  # of the limit on downloads
    since = max(table.game.veiled_from - 2, 0)
    parts = ["", "log/", "replay/?at=9999", f"since/{since}/", f"again/{since}/", "record.json"]
    for user, client in viewers.items():
        paths = [address + part for part in parts]
        if user and user.is_superuser:
            paths = [f"/admin/games/game/{game.pk}/change/", "/admin/games/move/"]
        elif user:
            paths += ["/", "/accounts/data.json"]
        for path in paths:
            found[user, path] = client.get(path).getvalue().decode()
        found[user, "push"] = feeds.frames_of(table).for_user(user and user.pk)
        if user and table.seat_of(user.pk):
            for kind in ("turn", "deadline", "began"):
                item = worded(Notice(user=user, kind=kind, game=game))
                found[user, kind] = item.headline + item.detail
    return {key: DIFFERS_BY_RIGHT.sub("", text) for key, text in found.items()}


def outputs_after_turn(game, viewers, choose):
    """Play the turn that is due, see what shows, and take it all back."""
    with transaction.atomic():
        table = submit(read(game), bots.right_move(read(game).view))
        seat = table.veiled_seat
        others = {u: c for u, c in viewers.items() if u != table.seats[seat].user}
        while table.is_playing and table.view.held:
            table = submit(table, choose(table.view))
        is_veiled = table.has_look_due and table.veiled_seat == seat
        found = outputs(game, others) if is_veiled else None
        moves = list(game.moves.values_list("written", flat=True))
        transaction.set_rollback(True)
    return found, moves


@pytest.mark.parametrize(("seed", "bot_count"), [(1, 0), (2, 1)])
def test_nothing_that_anyone_else_sees_depends_on_a_veiled_turn(
    time, client_of, ann, ben, cy, mona, seed, bot_count
):
    dice = random.Random(seed)
    people = [ann, ben, cy][: 3 - bot_count]
    game = begin(*people, bot_count=bot_count, strength=Strength.RECRUIT, listed=True, **GLANCE)
    root = make_user("Root", is_staff=True, is_superuser=True)
    viewers = {user: client_of(user) for user in (ann, ben, cy, mona, root)} | {None: Client()}
    compared = 0

    while (table := read(game)).is_playing:
        if table.has_look_due:
            looker = table.awaited
            table = watch(game, looker.user)
            if looker.number in table.view.callers and bots.would_call(table.view, CARELESS, dice):
                submit(table, Call(looker.number))
            else:
                taps.let_stand(game.pk, looker.user_id, table.game.version)
            continue
        if not table.view.held and compared < 4:
            one, moves = outputs_after_turn(game, viewers, bots.right_move)
            other, other_moves = outputs_after_turn(game, viewers, lay_it_down_after_one)
            if one and other and moves != other_moves:
                for key in one:
                    assert one[key].split("<") == other[key].split("<"), key
                compared += 1
        submit(table, bots.fallible_move(table.view, CARELESS, dice))

    assert compared >= 3


def lay_it_down_after_one(view):
    """Another turn from the same lift."""
    elsewhere = [spot for spot in view.spots if spot != OWN]
    return Place(view.turn, elsewhere[-1] if elsewhere and not view.open else OWN)


def test_a_bots_veiled_turn_is_in_no_output_but_its_look(time, client_of, ann, ben):
    game = begin(ann, ben, bot_count=1, listed=True, **GLANCE)
    table = read(game)
    while not (table.has_look_due and table.seats[table.veiled_seat].is_bot):
        if table.has_look_due:
            watch(game, table.awaited.user)
            table = taps.let_stand(game.pk, table.awaited.user_id, table.game.version)
        else:
            table = submit(table, bots.right_move(table.view))
    assert game.moves.last().actor == Actor.BOT
    before = history.moment_at(table.game, table.game.veiled_from).position
    card = next(p.card for p in table.position.open if p.card not in before.tops.sides)
    viewers = {user: client_of(user) for user in (ann, ben)} | {None: Client()}

    def showing():
        found = outputs(game, viewers)
        return {
            key for key, text in found.items() if card_name(card) in text or f'"{card}"' in text
        }

    assert showing() == set()
    watch(game, ben)
    assert showing() == {(ben, game.get_absolute_url()), (ben, "push")}
