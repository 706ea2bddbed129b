"""How a socket uses threads.

Safety: Channels queues every socket's database work on one thread, where a write that waits for
the lock would stop all pushes.

Speed: it also goes to that thread for each message, only to close old connections."""

from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from channels.consumer import get_handler_name
from channels.db import DatabaseSyncToAsync
from channels.generic.websocket import AsyncWebsocketConsumer

P = ParamSpec("P")
R = TypeVar("R")

_threads = ThreadPoolExecutor(2, thread_name_prefix="socket")


def in_thread(function: Callable[P, R]) -> Callable[P, Awaitable[R]]:
    """Make a function run on the sockets' threads, closing old connections before and after."""
    return DatabaseSyncToAsync(function, thread_sensitive=False, executor=_threads)


class Consumer(AsyncWebsocketConsumer):
    """The base of every socket. It must use the database only through `in_thread`."""

    async def dispatch(self, message: dict[str, Any]) -> None:
        await getattr(self, get_handler_name(message))(message)
