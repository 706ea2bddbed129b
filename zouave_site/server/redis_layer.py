"""The channel layer of a site with several processes: channels-redis joins their own layers.

Safety: on channels-redis alone, no socket can open while Redis is away, and no page hears of a
move, even on the server that took it."""

import asyncio
import logging
import secrets
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer

from .layer import Message, ProcessLayer

logger = logging.getLogger(__name__)
# It would log a traceback for each second of an outage. A lost message is logged by its sender.
logging.getLogger("channels_redis").setLevel(logging.CRITICAL)

SERVERS = "servers"  # the one group in Redis
GIVE_UP_AFTER = 5  # seconds
RETRY_AFTER = 2


class SharedLayer(ProcessLayer):
    """Delivers to this process's sockets first, and then to the other processes. An outage loses
    only what the others would have heard, which `games.table.upkeep` makes up for."""

    def __init__(self, **config: Any) -> None:
        super().__init__()
        self.redis = RedisPubSubChannelLayer(**config)
        self.name = secrets.token_hex(8)
        self.listening: asyncio.Task[None] | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self.listening = self.listening or asyncio.create_task(self._listen())
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: Message) -> None:
        await super().group_send(group, message)
        async with asyncio.timeout(GIVE_UP_AFTER):
            await self.redis.group_send(SERVERS, {"from": self.name, "to": group, "body": message})

    async def _listen(self) -> None:
        # Once it has subscribed, channels-redis reconnects by itself.
        while True:
            try:
                channel = await self.redis.new_channel()
                await self.redis.group_add(SERVERS, channel)
                while True:
                    heard = await self.redis.receive(channel)
                    if heard["from"] != self.name:
                        await super().group_send(heard["to"], heard["body"])
            except Exception as error:
                logger.warning("Cannot hear the other servers, and will try again: %r", error)
                await self.redis.flush()  # which forgets only this process's channel
                await asyncio.sleep(RETRY_AFTER)
