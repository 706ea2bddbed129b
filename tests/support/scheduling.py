"""Two workers share each core, and each switch between them empties its cache.

Slices of 20 ms, where Linux gives a few, save about a tenth of the suite's time."""

import ctypes
import os
import platform
import struct
import sys

SCHED_SETATTR = {"aarch64": 274, "x86_64": 314}  # a system call that Python does not wrap
SLICE = 20_000_000  # nanoseconds


def ask_for_long_slices():
    """For this process and all that it starts. Before Linux 6.12 the length is ignored."""
    if sys.platform == "linux" and (call := SCHED_SETATTR.get(platform.machine())):
        layout = struct.Struct("IIQiIQQQ")  # sched_attr, in `man 2 sched_setattr`
        wish = layout.pack(layout.size, os.SCHED_BATCH, 0, os.nice(0), 0, SLICE, 0, 0)
        ctypes.CDLL(None).syscall(call, 0, wish, 0)  # a refusal costs only time
