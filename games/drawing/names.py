"""Names that stay distinct when a narrow seat cuts them short."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from zouave_site.accounts.names import runs_right_to_left, tidy

ALWAYS_SHOWN = 2  # letters from the start
KEPT_WHOLE = 3  # letters, unless it takes more to tell two names apart


class CutName(NamedTuple):
    """The page may shorten the head and the tail, but never the middle."""

    head: str
    middle: str = ""
    tail: str = ""


@lru_cache(maxsize=500)
def cut_names(names: tuple[str, ...]) -> list[CutName]:
    """The middle of each is where it parts from the name that is most like it."""
    names = tuple(map(tidy, names))  # each stands in an element of its own, which isolates it
    for reach in range(max(map(len, names)) + 1):
        cuts = [_cut(name, names, reach) for name in names]
        if len({(cut.head[:ALWAYS_SHOWN], cut.middle) for cut in cuts}) == len(set(names)):
            break
    return cuts


def _cut(name: str, names: Sequence[str], reach: int) -> CutName:
    shared = max((_shared_length(name, other) for other in names if other != name), default=0)
    # Letters that join, or carry marks, would come apart at a cut.
    kinds = {unicodedata.category(c) for c in unicodedata.normalize("NFKC", name)}
    is_joined = runs_right_to_left(name) or not kinds.isdisjoint(("Mn", "Mc", "Cf"))
    if shared < ALWAYS_SHOWN or is_joined:
        return CutName(name)
    end = min(shared + KEPT_WHOLE, len(name))
    start = max(min(shared, end - 1) - reach, ALWAYS_SHOWN)
    return CutName(name[:start], name[start:end], name[end:])


def _shared_length(one: str, other: str) -> int:
    return next(length for length in count() if one[: length + 1] != other[: length + 1])
