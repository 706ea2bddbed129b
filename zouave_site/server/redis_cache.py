"""The cache of a site with several processes. It holds the rate limits' counts.

Safety: Django's own fails every request while Redis is away, and unpickles what Redis holds."""

import json
import logging
import time
from functools import partialmethod
from typing import Any, ClassVar

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import DataError, RedisError

from zouave_site.config.environment import MAX_CACHE_ENTRIES

logger = logging.getLogger(__name__)

RETRY_AFTER = 5  # seconds, so that a Redis that hangs delays few requests


class JsonSerializer:
    def dumps(self, value: object) -> str:
        return json.dumps(value)  # a count comes out as Redis's INCR needs it

    def loads(self, data: bytes) -> object:
        try:
            return json.loads(data)
        except ValueError as error:
            raise DataError("A value in Redis is not one of ours.") from error


class SharedCache(RedisCache):
    """A cache in Redis or, while that fails, in memory: the limits hold, and play goes on."""

    retry_at: ClassVar[float] = 0  # Django makes an instance for each thread

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.memory = LocMemCache(self.key_prefix, {"OPTIONS": {"MAX_ENTRIES": MAX_CACHE_ENTRIES}})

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
