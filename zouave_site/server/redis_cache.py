"""The cache, which holds the rate limits' counts."""

import json
import logging
import time
from functools import partialmethod
from typing import Any, ClassVar

from django.core.cache.backends.redis import RedisCache
from redis import DataError, RedisError

from .cache import ProcessCache

logger = logging.getLogger(__name__)

RETRY_AFTER = 5  # seconds, so that a Redis that hangs delays few requests


class JsonSerializer:
    """Django's own unpickles, which would let whoever can write to Redis run code here."""

    def dumps(self, value: object) -> str:
        return json.dumps(value)  # a count comes out as Redis's INCR needs it

    def loads(self, data: bytes) -> object:
        try:
            return json.loads(data)
        except ValueError as error:
            raise DataError("A value in Redis is not one of ours.") from error


class SharedCache(RedisCache):
    """Redis or, while that fails, this process's memory: the limits hold, and play goes on."""

    retry_at: ClassVar[float] = 0  # Django makes an instance for each thread

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.memory = ProcessCache("without-redis", {})

    def _either(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache.retry_at:
            try:
                return getattr(super(), method)(*args, **kwargs)
            except RedisError as error:
                SharedCache.retry_at = time.monotonic() + RETRY_AFTER
                logger.warning("Counting rate limits without Redis: %s", error)
        return getattr(self.memory, method)(*args, **kwargs)

    add: Any = partialmethod(_either, "add")
    get: Any = partialmethod(_either, "get")
    set: Any = partialmethod(_either, "set")
    incr: Any = partialmethod(_either, "incr")
    delete: Any = partialmethod(_either, "delete")
