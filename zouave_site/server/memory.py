"""Collecting garbage without making moves wait for it.

Speed: with many open tabs, Python's own full collections make the slowest move twice as slow."""

import asyncio
import gc
import sys
from collections.abc import Sized

MIN_GROWTH = 40_000  # blocks, which is about 3 MB
BLOCKS_A_SOCKET = 300
LOOK_EVERY = 2  # seconds
NEVER = 2**31 - 1


class Collector:
    """A full garbage collection looks at every open socket while every move waits: over a second
    for 10,000. Python runs one whenever objects have come and gone, as they do with each ping.
    This runs one only when the heap has grown by a quarter, and not for holding more sockets."""

    def __init__(self, sockets: Sized) -> None:
        self.sockets = sockets
        self.frozen = sys.getallocatedblocks()
        self.least_other = self.other_blocks()

    def other_blocks(self) -> int:
        return sys.getallocatedblocks() - BLOCKS_A_SOCKET * len(self.sockets)

    def collect_if_grown(self) -> None:
        other = self.other_blocks()
        self.least_other = min(self.least_other, other)
        live = self.least_other + BLOCKS_A_SOCKET * len(self.sockets) - self.frozen
        if other - self.least_other > max(MIN_GROWTH, live // 4):
            gc.collect()
            self.least_other = self.other_blocks()


async def collect_garbage(sockets: Sized) -> None:
    gc.collect()
    gc.freeze()  # the code and the settings will never be garbage
    gc.set_threshold(2000, 2, NEVER)
    collector = Collector(sockets)
    while True:
        await asyncio.sleep(LOOK_EVERY)
        collector.collect_if_grown()
