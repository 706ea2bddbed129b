"""When Python collects garbage. A full collection looks at every open socket while every move
waits, so it is made to run when it has something to find: the remains of closed sockets."""

import asyncio
import gc

FEWEST_WORTH_IT = 150  # closed sockets
TIME_TO_END = 2  # seconds; daphne lets go of a closed socket within one


class Collector:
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
