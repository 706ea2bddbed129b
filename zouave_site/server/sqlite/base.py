"""Django's SQLite backend.

Safety: writers take turns, in this process and between processes. SQLite has no queue: a writer
that finds the lock taken sleeps and tries again, so an unlucky one is overtaken until it gives up.
And before 3.51.3, a write that crosses another connection's checkpoint can corrupt the database.

Nothing is written to a file that has been deleted or replaced, as SQLite would go on doing."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base, features
from filelock import FileLock, Timeout

WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")
POLL_INTERVAL = 0.002  # seconds, while another process writes

_threads_turn = threading.Lock()


class DatabaseFeatures(features.DatabaseFeatures):
    @property
    def can_return_columns_from_insert(self) -> bool:  # type: ignore[override]
        # A lone INSERT … RETURNING commits when its rows are read, which is after its turn.
        return self.connection.in_atomic_block and sqlite3.sqlite_version_info >= (3, 35)


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = DatabaseFeatures
    turn: ExitStack | None = None
    serving = False  # once it is set, a missing file is a loss and is not made anew

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.serving and not Path(self.settings_dict["NAME"]).exists():
            raise OperationalError("the database's file has been deleted")
        opened = super().get_new_connection(conn_params)
        opened.execute("PRAGMA user_version")  # a first read opens the write-ahead log
        self.files = self._identify_files()
        self.processes_turn = FileLock(f"{self.settings_dict['NAME']}.lock", thread_local=False)
        return opened

    def _identify_files(self) -> list[int | None]:
        files = (Path(f"{self.settings_dict['NAME']}{suffix}") for suffix in ("", "-wal"))
        return [file.stat().st_ino if file.exists() else None for file in files]

    def _in_turn(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self.turn or not sql.lstrip().upper().startswith(WRITES):
            return execute(sql, *args)
        self._take_turn()
        try:
            return execute(sql, *args)
        finally:
            if not self.connection.in_transaction:
                self._end_turn()

    def _take_turn(self) -> None:
        timeout = self.settings_dict["OPTIONS"]["timeout"]
        with ExitStack() as turn:
            if not _threads_turn.acquire(timeout=timeout):
                raise OperationalError("database is locked")
            turn.callback(_threads_turn.release)
            if self._identify_files() != self.files:
                raise OperationalError("the database's file has been deleted or replaced")
            try:
                turn.enter_context(self.processes_turn.acquire(timeout, POLL_INTERVAL))
            except Timeout:
                raise OperationalError("database is locked") from None
            self.turn = turn.pop_all()

    def _end_turn(self) -> None:
        if turn := self.turn:
            self.turn = None
            turn.close()

    def commit(self) -> None:
        super().commit()  # if it fails, Django rolls back
        self._end_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()
