"""The channel layer of a site with several processes.

Safety: with channels-redis, no socket can open while Redis is away."""

import asyncio
import json
import logging
import secrets
from contextlib import suppress

from redis import RedisError
from redis.asyncio import Redis

from .layer import Message, ProcessLayer

logger = logging.getLogger(__name__)

MAX_UNSENT = 1000


class SharedLayer(ProcessLayer):
    """Delivers to this process's sockets, and passes each group's message on to the others.

    An outage loses only what the others would have heard, which `games.live.upkeep` makes up
    for."""

    def __init__(self, url: str, topic: str) -> None:
        super().__init__()
        self.redis = Redis.from_url(url, socket_keepalive=True)
        self.topic = topic
        self.name = secrets.token_hex(8)
        self.unsent: asyncio.Queue[str] = asyncio.Queue(MAX_UNSENT)

    async def group_send(self, group: str, message: Message) -> None:
        await super().group_send(group, message)
        with suppress(asyncio.QueueFull):
            self.unsent.put_nowait(json.dumps([self.name, group, message]))

    async def run(self) -> None:
        while True:
            try:
                async with asyncio.TaskGroup() as both:
                    both.create_task(self._listen())
                    both.create_task(self._tell())
            except* (RedisError, OSError) as errors:
                logger.warning("Pushing without Redis: %s", errors.exceptions[0])
            except* Exception:
                logger.exception("Sharing pushes failed, and will start again")
            await asyncio.sleep(2)

    async def _tell(self) -> None:
        while True:
            await self.redis.publish(self.topic, await self.unsent.get())

    async def _listen(self) -> None:
        async with self.redis.pubsub(ignore_subscribe_messages=True) as subscription:
            await subscription.subscribe(self.topic)
            while True:
                if heard := await subscription.get_message(timeout=30):
                    sender, group, message = json.loads(heard["data"])
                    if sender != self.name:
                        await super().group_send(group, message)
