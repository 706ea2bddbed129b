"""Telling a player that their request cannot be met."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def refusing() -> Iterator[None]:
    """Marks where the rules read or apply what a player sent, and so may refuse it."""
    yield
