"""Telling sockets that something changed. Messages say only what to look at again, such as a
revision, so one that is lost or late does no harm: see `upkeep`.

This uses only the layer's public interface, so `CHANNEL_LAYERS` can name channels-redis's own
pub/sub layer. The site's own, in `zouave_site.server`, also works while Redis is away."""

import asyncio
import hashlib
import logging
from collections.abc import Collection, Iterable
from functools import partial
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

from games.models import Game
from games.play.table import Table

from .feeds import feeds

logger = logging.getLogger(__name__)


class Publisher:
    """Sends on the event loop that it was started on, and never makes its caller wait.

    `async_to_sync` would hold a move up for as long as the layer took. From our own threads it
    would also run the layer on a new event loop, where an in-memory one wakes no socket."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()

    def send(self, groups: list[str], message: dict[str, Any]) -> None:
        if self._loop:  # only a server starts it; `upkeep` notices what a command has changed
            asyncio.run_coroutine_threadsafe(self._deliver(groups, message), self._loop)

    async def _deliver(self, groups: list[str], message: dict[str, Any]) -> None:
        # All at once, so that a group that the layer fails on holds up no other.
        layer = get_channel_layer()
        assert layer
        sending = (layer.group_send(group, message) for group in groups)
        outcomes = await asyncio.gather(*sending, return_exceptions=True)
        if error := next(filter(None, outcomes), None):
            logger.warning("A push was lost, and pages will catch up instead: %r", error)


publisher = Publisher()


def table_group(game_id: str) -> str:
    return f"table.{game_id}"


def home_group(user_id: int) -> str:
    return f"home.{user_id}"


def account_group(user_id: int) -> str:
    return f"account.{user_id}"


def session_group(session_key: str) -> str:
    return f"session.{hashlib.sha256(session_key.encode()).hexdigest()[:32]}"


def publish(table: Table, *, homes: bool, **kwargs: object) -> None:
    """Push a committed table to its viewers, and maybe have its players' home pages redraw."""
    game = table.game
    if feed := feeds.get(game.pk):
        feed.draw_ahead(table)
    for deal in table.deals if homes else [game]:
        _announce(deal.pk, deal.revision)
    if homes:
        refresh_homes(table.user_ids)


def redraw(game_ids: Collection[str]) -> None:
    """Push these games again after a change outside their rows. The caller holds their locks."""
    games = Game.objects.filter(pk__in=game_ids)
    games.revise()
    for game_id, revision in games.values_list("pk", "revision"):
        transaction.on_commit(partial(_announce, game_id, revision))


def refresh_homes(user_ids: Iterable[int]) -> None:
    groups = [home_group(user_id) for user_id in user_ids]
    transaction.on_commit(partial(publisher.send, groups, {"type": "home.changed"}))


def recheck(group: str) -> None:
    """Have the sockets of an account or a session check that their viewer is still signed in."""
    transaction.on_commit(partial(publisher.send, [group], {"type": "viewer.changed"}))


def _announce(game_id: str, revision: int) -> None:
    publisher.send([table_group(game_id)], {"type": "table.changed", "revision": revision})
