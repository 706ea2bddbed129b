from dataclasses import dataclass

from games.models import Notice


@dataclass(frozen=True)
class Item:
    """One notice in words, with a button that leads to `path`."""

    notice: Notice
    headline: str
    detail: str
    button: str
    path: str
