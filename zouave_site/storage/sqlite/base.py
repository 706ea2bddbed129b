"""Django's SQLite backend, with this process's writers waiting in a queue.

SQLite has none: a writer that finds the lock taken sleeps and tries again, so on a busy site an
unlucky one is overtaken until it gives up."""

import threading
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")

_turn = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    has_turn = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self.has_turn or not sql.startswith(WRITES):
            return execute(sql, *args)
        if not _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self.has_turn = True
        try:
            return execute(sql, *args)
        finally:
            if not self.connection.in_transaction:
                self._end_turn()

    def _end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            _turn.release()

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
