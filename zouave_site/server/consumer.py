"""Database work for sockets. Channels would queue all of it on one thread."""

from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

P = ParamSpec("P")
R = TypeVar("R")

_threads = ThreadPoolExecutor(2, thread_name_prefix="socket")


def in_thread(function: Callable[P, R]) -> Callable[P, Awaitable[R]]:
    return DatabaseSyncToAsync(function, thread_sensitive=False, executor=_threads)
