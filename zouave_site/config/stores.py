"""The caches and the channel layer: this process's own, or shared through Redis."""

import hashlib
from typing import Any

MAX_CACHE_ENTRIES = 20_000
# Rate counts, and how many of them memory holds. Expired ones stay until the cache is full, when it
# drops the third that were used longest ago. So those that last a minute at most are kept apart,
# with the answers to account forms, which last as long.
COUNTS = {"default": MAX_CACHE_ENTRIES, "brief": 1000}

Config = dict[str, dict[str, Any]]


def caches(redis_url: str, secret_key: str) -> Config:
    fragments = {"template_fragments": _in_memory("template_fragments", entries=30)}
    if not redis_url:
        return fragments | {name: _in_memory(name, entries) for name, entries in COUNTS.items()}
    return fragments | {
        name: {
            "BACKEND": "zouave_site.server.redis_cache.SharedCache",
            "LOCATION": redis_url,
            "KEY_PREFIX": f"{_prefix(secret_key)}-{name}",
            "OPTIONS": {
                "serializer": "zouave_site.server.redis_cache.JsonSerializer",
                "socket_timeout": 1,
                "socket_connect_timeout": 1,
            },
        }
        for name in COUNTS
    }


def channel_layer(redis_url: str, secret_key: str) -> dict[str, Any]:
    if not redis_url:
        return {"BACKEND": "zouave_site.server.layer.ProcessLayer"}
    return {
        "BACKEND": "zouave_site.server.redis_layer.SharedLayer",
        "CONFIG": {
            "hosts": [{"address": redis_url, "socket_keepalive": True}],
            "prefix": _prefix(secret_key),
        },
    }


def _in_memory(name: str, entries: int) -> dict[str, Any]:
    return {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": name,
        "OPTIONS": {"MAX_ENTRIES": entries},
    }


def _prefix(secret_key: str) -> str:
    """Two sites that use one Redis keep out of each other's way."""
    return f"zouave-{hashlib.sha256(secret_key.encode()).hexdigest()[:12]}"
