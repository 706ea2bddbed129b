"""Getting a message from any thread to the channel layer."""

import asyncio
import logging
from typing import Any

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)


class Courier:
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
        """All at once, so that a group that the layer fails on holds up no other."""
        layer = get_channel_layer()
        assert layer
        sending = (layer.group_send(group, message) for group in groups)
        outcomes = await asyncio.gather(*sending, return_exceptions=True)
        if error := next(filter(None, outcomes), None):
            logger.warning("A push was lost, and pages will catch up instead: %r", error)


courier = Courier()
