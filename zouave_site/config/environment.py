"""Django's settings, from what a host sets. A complaint never quotes a URL, which may hold a
password."""

import hashlib
import os
import re
from email.utils import parseaddr
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

TIMEOUT = 5  # seconds to wait for a lock or a connection; a page gives up after ten
POOL = {
    "min_size": 2,
    "max_size": 20,  # one for each thread that can want one
    "timeout": TIMEOUT,
    "reconnect_timeout": TIMEOUT,  # or its tries grow minutes apart during an outage
}

MAX_CACHE_ENTRIES = 20_000
# Rate counts, and how many of them memory holds. Expired ones stay until the cache is full, when it
# drops the third that were used longest ago. So those that last a minute at most are kept apart,
# with the answers to account forms, which last as long.
COUNTS = {"default": MAX_CACHE_ENTRIES, "brief": 1000}

Config = dict[str, dict[str, Any]]


def given(name: str) -> str:
    return os.environ.get(name, "").strip()


def database(data_dir: Path) -> dict[str, Any]:
    text = given("DATABASE_URL")
    if not text:
        return sqlite(data_dir / "zouave.sqlite3")
    example = "postgres://user:password@host/zouave"
    url = _read("DATABASE_URL", ("postgres", "postgresql", "sqlite"), example)
    if not url.path.strip("/"):
        raise _wrong("DATABASE_URL", example)
    config: dict[str, Any] = Env.db_url_config(text)
    if url.scheme == "sqlite":
        return sqlite(data_dir / config["NAME"])
    _require("psycopg_pool", "DATABASE_URL", extra="postgres")
    options = {"connect_timeout": TIMEOUT, "options": f"-c lock_timeout={TIMEOUT}s"}
    return config | {"OPTIONS": options | config.get("OPTIONS", {}) | {"pool": POOL}}


def sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "zouave_site.server.sqlite",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Each of some twenty threads has both caches, so they are kept small. Any other
            # thread's write empties the first, and the second fills with one-off statements.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            "PRAGMA cache_size=-200",
            "cached_statements": 20,
            "transaction_mode": "IMMEDIATE",  # SQLite's only lock: it has no SELECT FOR UPDATE
            "timeout": TIMEOUT,
        },
    }


def redis_url() -> str:
    if text := given("REDIS_URL"):
        _read("REDIS_URL", ("redis", "rediss", "unix"), "redis://127.0.0.1:6379/0")
        _require("channels_redis", "REDIS_URL", extra="redis")
    return text


def caches(redis_url: str, secret_key: str) -> Config:
    """This process's own caches, or those that it shares through Redis."""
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


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings, or none."""
    text = given("EMAIL_URL")
    if not text:
        return {}
    example = "smtp+tls://user:password@mail.example.org:587"
    url = _read("EMAIL_URL", tuple(Env.EMAIL_SCHEMES), example)
    config: dict[str, Any] = Env.email_url_config(text)
    if not url.scheme.startswith("smtp"):
        return config
    if not url.hostname:
        raise _wrong("EMAIL_URL", example)
    usual_ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}
    port = url.port or usual_ports[url.scheme]
    # People mean either kind of TLS by smtps, and often write smtp for both. The port tells.
    from_the_start = url.scheme == "smtp+ssl" or port == 465
    starttls = not from_the_start and bool(config.get("EMAIL_USE_TLS") or port == 587)
    return config | {
        "EMAIL_BACKEND": "zouave_site.server.smtp.EmailBackend",
        "EMAIL_PORT": port,
        "EMAIL_USE_SSL": from_the_start,
        "EMAIL_USE_TLS": starttls,
    }


def mail_from() -> str:
    text = given("ZOUAVE_MAIL_FROM")
    if text and ("\n" in text or not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(text)[1])):
        raise ImproperlyConfigured(
            f"ZOUAVE_MAIL_FROM is {text!r}: write it like Zouave <cards@example.org>."
        )
    return text


def cookie_prefix() -> str:
    text = given("ZOUAVE_COOKIE_PREFIX")
    if not re.fullmatch(r"([A-Za-z0-9][A-Za-z0-9_-]*)?", text):
        raise ImproperlyConfigured(
            f"ZOUAVE_COOKIE_PREFIX is {text!r}: use letters, digits and hyphens, like club-."
        )
    return text


def proxies(*, secure: bool) -> list[IPv4Network | IPv6Network]:
    """The proxies to believe. Zouave speaks no TLS, so an https site has one, by default local."""
    text = given("ZOUAVE_PROXY") or ("127.0.0.1, ::1" if secure else "")
    try:
        return [ip_network(each) for each in text.replace(",", " ").split()]
    except ValueError:
        raise ImproperlyConfigured(
            f"ZOUAVE_PROXY is {text!r}: list addresses or networks, like 127.0.0.1, 10.0.0.0/24."
        ) from None


def _read(name: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    try:
        url = urlsplit(given(name))
        url.port  # noqa: B018 (reading it checks it)
    except ValueError:
        raise _wrong(name, example) from None
    # An @ after the host is the rest of a password that has a bare /, ? or # in it.
    if url.scheme not in schemes or (url.netloc and "@" in url.path + url.query + url.fragment):
        raise _wrong(name, example)
    return url


def _wrong(name: str, example: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{name} cannot be read: write it like {example}, with any punctuation in a password "
        "percent-encoded."
    )


def _require(module: str, name: str, *, extra: str) -> None:
    if not find_spec(module):
        raise ImproperlyConfigured(f"{name} needs a driver: install Zouave with [{extra}].")


def _in_memory(name: str, entries: int) -> dict[str, Any]:
    return {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": name,
        "OPTIONS": {"MAX_ENTRIES": entries},
    }


def _prefix(secret_key: str) -> str:
    # Two sites that use one Redis keep out of each other's way.
    return f"zouave-{hashlib.sha256(secret_key.encode()).hexdigest()[:12]}"
