"""Keeping the server small, without making moves wait for it."""

import asyncio
import ctypes
import gc
import platform

M_ARENA_MAX = -8  # from glibc's malloc.h
FEWEST_WORTH_IT = 150  # closed sockets
TIME_TO_END = 2  # seconds; for their consumers to end


def share_one_heap() -> None:
    """glibc gives threads heaps of their own, which cost 50 MB here. Call before any starts."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


class Collector:
    """A full garbage collection looks at every open socket while every move waits, so it is made
    to run when it has something to find: the remains of closed ones."""

    closed = 0

    def start(self) -> None:
        gc.collect()
        gc.freeze()  # the code and the settings will never be garbage
        gc.set_threshold(2000, 2, 300)

    def socket_closed(self, still_open: int) -> None:
        self.closed += 1
        if self.closed > FEWEST_WORTH_IT + still_open // 4:
            self.closed = 0
            asyncio.get_running_loop().call_later(TIME_TO_END, gc.collect)


collector = Collector()
