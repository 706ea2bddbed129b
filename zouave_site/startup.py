"""What a server does before its first request, however it was started."""

import asyncio
import sys
from contextlib import ExitStack, suppress
from functools import cache

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError, connection

from .config.data_dir import LAST_SERVED
from .management.errors import explained
from .server import arrivals, static_files
from .server.sqlite.base import DatabaseWrapper
from .storage import backups, deleted_accounts, integrity, locks
from .translating import compile_all

_held = ExitStack()  # until the process ends
_jobs: list[asyncio.Task[None]] = []


@cache
def open_site() -> None:
    """Check the site's data, claim it, and bring it up to date."""
    from games import jobs
    from games.players import personal_data

    with explained():
        integrity.require_whole()
        _check_redis()
        _claim_data()
        if backup := backups.upgrade():
            sys.stdout.write(f"The database is upgraded. The old one is in {backup}.\n")
            personal_data.delete_again()  # in case the earlier release restored a backup
        static_files.collect()
        compile_all()
        jobs.get_ready()
        integrity.remember()
        (settings.DATA_DIR / LAST_SERVED).write_text(settings.SITE_URL)
    DatabaseWrapper.serving = True
    connection.close()  # this thread runs the event loop from now on


def start_jobs() -> None:
    from games import jobs

    _jobs.extend(map(asyncio.create_task, (arrivals.here.listen(), jobs.run())))


def close_site() -> None:
    """Tidy up, once the server has answered its last request."""
    from games.play import outages

    outages.retire_server()
    with suppress(DatabaseError, OSError):  # if this fails, the next start does it
        deleted_accounts.note()


def _check_redis() -> None:
    # A running server outlasts Redis, but at the start silence more likely means a wrong URL.
    if not settings.REDIS_URL:
        return
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.REDIS_URL, socket_timeout=5) as redis:
            redis.ping()
    except (RedisError, TypeError, ValueError) as error:
        raise CommandError(f"Cannot use Redis ({error}): start it, or mend REDIS_URL.") from error


def _claim_data() -> None:
    try:
        _held.enter_context(locks.using(alone=not settings.REDIS_URL))
    except locks.InUse:
        raise CommandError(
            "Another server is using this site's data: stop it, or give both the same REDIS_URL."
        ) from None
