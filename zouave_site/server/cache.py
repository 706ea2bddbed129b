"""The cache of a site with one process. It holds the rate limits' counts."""

import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache

MAX_ENTRIES = 20_000
SWEEP_EVERY = 30  # seconds

_swept_at: dict[str, float] = {}  # by name, since Django makes an instance for each thread


class ProcessCache(LocMemCache):
    """Django's own keeps an expired entry until it is full, and then drops the least used, expired
    or not. Counts that last ten seconds would push out those that last a day."""

    # Django's, which its type stubs leave out.
    _cache: dict[str, bytes]
    _has_expired: Callable[[str], bool]
    _delete: Callable[[str], bool]

    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(name, {**params, "OPTIONS": {"MAX_ENTRIES": MAX_ENTRIES}})
        self.name = name

    def _set(self, *args: Any, **kwargs: Any) -> None:
        if abs(time.time() - _swept_at.get(self.name, 0)) >= SWEEP_EVERY:
            _swept_at[self.name] = time.time()
            for key in list(filter(self._has_expired, self._cache)):
                self._delete(key)
        super()._set(*args, **kwargs)  # type: ignore[misc]
