"""Work that no test looks at, and that would take a tenth of the suite's time."""

import gc

from django.contrib.auth.hashers import Argon2PasswordHasher


def cut():
    """For pytest's processes and those that it forks. One started cold pays in full."""
    gc.freeze()
    gc.set_threshold(50_000)
    Argon2PasswordHasher.memory_cost, Argon2PasswordHasher.parallelism = 8, 1
