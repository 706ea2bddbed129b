"""Keeping the server small, without making moves wait for it."""

import asyncio
import ctypes
import gc
import platform
import sys

M_ARENA_MAX = -8  # from glibc's malloc.h
LEAST_GROWTH = 40_000  # blocks, which is about 3 MB
LOOK_EVERY = 10  # seconds
NEVER = 2**31 - 1


def share_one_heap() -> None:
    """glibc gives threads heaps of their own, which cost 50 MB here. Call before any starts."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


class Collector:
    """A full garbage collection looks at every open socket while every move waits: over a second
    for 10,000. Python runs one whenever objects have come and gone, as they do with each ping.
    This runs one only when the heap has grown by a quarter."""

    def __init__(self) -> None:
        self.fixed = self.lowest = sys.getallocatedblocks()

    def collect_if_grown(self) -> None:
        blocks = sys.getallocatedblocks()
        self.lowest = min(self.lowest, blocks)
        if blocks - self.lowest > max(LEAST_GROWTH, (self.lowest - self.fixed) // 4):
            gc.collect()
            self.lowest = sys.getallocatedblocks()


async def collect_garbage() -> None:
    gc.collect()
    gc.freeze()  # the code and the settings will never be garbage
    gc.set_threshold(2000, 2, NEVER)
    collector = Collector()
    while True:
        await asyncio.sleep(LOOK_EVERY)
        collector.collect_if_grown()
