"""Who is using a site's data. A lock ends with its process, however that ends.

A file's lock reaches this machine's processes, and PostgreSQL's reaches those of other machines.
"""

import logging
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection, connections
from filelock import FileLock, ReadWriteLock, Timeout

logger = logging.getLogger(__name__)

TIMEOUT = 2  # seconds, for a process that is on its way out
USING, MIGRATING = 0x5A01, 0x5A02  # the numbers of our advisory locks


class InUse(Exception):
    pass


@contextmanager
def using(*, alone: bool) -> Iterator[None]:
    """Use the site's data, alone or beside others who will share it too. Raises `InUse`."""
    file = ReadWriteLock(settings.DATA_DIR / "servers.lock")
    acquire = file.acquire_write if alone else file.acquire_read
    with ExitStack() as held:
        held.callback(file.close)  # unlike a release, it works from any thread, as at a reload
        try:
            acquire(TIMEOUT)
        except Timeout:
            raise InUse from None
        if connection.vendor == "postgresql":
            held.callback(PostgresClaim(alone=alone).release)
        yield


@contextmanager
def migrating() -> Iterator[None]:
    """Hold the right to migrate, so that servers that start together take turns."""
    with FileLock(settings.DATA_DIR / "migrate.lock"), ExitStack() as held:
        if connection.vendor == "postgresql":
            session = held.enter_context(_new_session())
            session.execute(f"SET lock_timeout = 0; SELECT pg_advisory_lock({MIGRATING})")
        yield


class PostgresClaim:
    """An advisory lock, which a thread takes again whenever PostgreSQL has restarted."""

    def __init__(self, *, alone: bool) -> None:
        self.take = "pg_advisory_lock" if alone else "pg_advisory_lock_shared"
        self.released = threading.Event()
        self.session = self._locked_session()
        threading.Thread(target=self._keep, name="claim", daemon=True).start()

    def release(self) -> None:
        self.released.set()
        self.session.close()

    def _locked_session(self) -> Any:
        from psycopg.errors import LockNotAvailable

        with ExitStack() as on_failure, connection.wrap_database_errors:
            session = on_failure.enter_context(_new_session())
            # The second frees the lock of a machine that has lost its power.
            session.execute(f"SET lock_timeout = '{TIMEOUT}s'; SET idle_session_timeout = '1min'")
            try:
                session.execute(f"SELECT {self.take}({USING})")
            except LockNotAvailable:
                raise InUse from None
            _require_one_key(session)
            on_failure.pop_all()
        return session

    def _keep(self) -> None:
        while not self.released.wait(1):
            try:
                self._renew()
            except (DatabaseError, InUse, ImproperlyConfigured) as error:
                logger.warning("Waiting for PostgreSQL: %r", error)
                time.sleep(1)

    def _renew(self) -> None:
        try:
            with connection.wrap_database_errors:
                self.session.execute("SELECT 1")
        except DatabaseError:
            if self.released.is_set():
                return
            self.session.close()
            self.session = self._locked_session()
            # The pool's connections died too. This spares every request a check of its own.
            connections["default"].pool.drain()  # type: ignore[attr-defined]


def _new_session() -> Any:
    import psycopg

    with connection.wrap_database_errors:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)


def _require_one_key(session: Any) -> None:
    """Refuse a server with another secret key, which would undo the others' sign-ins. Each shows
    the rest a checksum of its key, as the number of a lock."""
    checksum = zlib.crc32(settings.SECRET_KEY.encode()) >> 1
    session.execute(f"SELECT pg_advisory_lock_shared({USING}, {checksum})")
    others = session.execute(
        f"SELECT 1 FROM pg_locks JOIN pg_database ON database = pg_database.oid "
        f"WHERE datname = current_database() AND classid = {USING} AND objid <> {checksum} "
        f"AND locktype = 'advisory'"
    )
    if others.fetchone():
        raise ImproperlyConfigured(
            "Another server uses this database with other keys: "
            f"copy the *-key files from its data folder into {settings.DATA_DIR}."
        )
