"""Telling sockets that something changed. Messages say only what to look at again, so one that
is lost or late does no harm: see `upkeep`."""

import hashlib
from collections.abc import Collection, Iterable
from functools import partial

from django.db import transaction

from games.models import Game
from games.state.table import Table

from .courier import courier
from .rooms import rooms


def table_group(game_id: str) -> str:
    return f"table.{game_id}"


def home_group(user_id: int) -> str:
    return f"home.{user_id}"


def account_group(user_id: int) -> str:
    return f"account.{user_id}"


def session_group(session_key: str) -> str:
    return f"session.{hashlib.sha256(session_key.encode()).hexdigest()[:32]}"


def publish(table: Table, *, homes: bool) -> None:
    """Call this once the table is committed."""
    game = table.game
    if room := rooms.get(game.pk):
        room.draw_ahead(table)
    _announce(game.pk, game.revision)
    if homes:
        refresh_homes(table.user_ids)
    if homes and game.match_id:  # its other deals show what a home page does of this one
        with transaction.atomic():
            others = game.all_deals().exclude(pk=game.pk).lock()
            redraw(list(others.values_list("pk", flat=True)))


def redraw(game_ids: Collection[str]) -> None:
    """Push these games again after a change outside their rows. The caller holds their locks."""
    games = Game.objects.filter(pk__in=game_ids)
    games.revise()
    for game_id, revision in games.values_list("pk", "revision"):
        transaction.on_commit(partial(_announce, game_id, revision))


def refresh_homes(user_ids: Iterable[int]) -> None:
    groups = [home_group(user_id) for user_id in user_ids]
    transaction.on_commit(partial(courier.send, groups, {"type": "home.changed"}))


def recheck(group: str) -> None:
    """Have the sockets of an account or a session check that their viewer is still signed in."""
    transaction.on_commit(partial(courier.send, [group], {"type": "viewer.changed"}))


def _announce(game_id: str, revision: int) -> None:
    courier.send([table_group(game_id)], {"type": "table.changed", "revision": revision})
