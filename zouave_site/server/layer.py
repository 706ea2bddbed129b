"""The channel layer of a site with one process."""

import asyncio
import itertools
from typing import Any

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class ProcessLayer(BaseChannelLayer):
    """Channels' own in-memory layer scans every channel for each message, and forgets a group
    after a day. This one does neither. It must be used from the server's event loop."""

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self.numbers = itertools.count()
        self.queues: dict[str, asyncio.Queue[Message]] = {}
        self.groups: dict[str, set[str]] = {}

    async def run(self) -> None:
        """The server runs this beside its sockets, for a layer that has work of its own."""

    async def new_channel(self, prefix: str = "socket") -> str:
        channel = f"{prefix}.{next(self.numbers)}"
        self.queues[channel] = asyncio.Queue()
        return channel

    async def send(self, channel: str, message: Message) -> None:
        if channel in self.queues:
            self.queues[channel].put_nowait(message)

    async def receive(self, channel: str) -> Message:
        try:
            return await self.queues[channel].get()
        except asyncio.CancelledError:  # the only sign a layer gets that a consumer has ended
            del self.queues[channel]
            raise

    async def group_add(self, group: str, channel: str) -> None:
        self.groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        members = self.groups.get(group, set())
        members.discard(channel)
        if not members:
            self.groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        for channel in self.groups.get(group, ()):
            await self.send(channel, message)
