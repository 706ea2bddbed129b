"""The channel layer of a site with one process.

Speed: Channels' in-memory layer looks at every socket for each message. Safety: it also forgets a
group after a day, and a tab stays open for weeks."""

import asyncio
import itertools
from typing import Any
from weakref import WeakValueDictionary

from channels.layers import BaseChannelLayer

Message = dict[str, Any]
Queue = asyncio.Queue[Message]


class ProcessLayer(BaseChannelLayer):
    """Queues and groups in memory. It must be used from the server's event loop."""

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self.numbers = itertools.count()
        # A layer is never told that a consumer has ended. So a queue lasts only as long as a group
        # has it, or its consumer is waiting on it.
        self.queues: WeakValueDictionary[str, Queue] = WeakValueDictionary()
        self.groups: dict[str, dict[str, Queue]] = {}

    async def new_channel(self, prefix: str = "socket") -> str:
        return f"{prefix}.{next(self.numbers)}"

    async def send(self, channel: str, message: Message) -> None:
        self._queue(channel).put_nowait(message)

    async def receive(self, channel: str) -> Message:
        return await self._queue(channel).get()

    async def group_add(self, group: str, channel: str) -> None:
        self.groups.setdefault(group, {})[channel] = self._queue(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        members = self.groups.get(group, {})
        members.pop(channel, None)
        if not members:
            self.groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        for queue in self.groups.get(group, {}).values():
            queue.put_nowait(message)

    def _queue(self, channel: str) -> Queue:
        return self.queues.get(channel) or self.queues.setdefault(channel, asyncio.Queue())
