"""When each tap reached this server, and how far it has got in answering them.

Safety: a busy or stalled server would otherwise take a card from someone who tapped in time."""

import asyncio
import re
from collections import deque
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any
from weakref import WeakValueDictionary

from django.http import HttpRequest
from django.utils import timezone

BEAT = 0.05  # seconds
STALL = timedelta(seconds=0.3)  # between two beats
# After a stall it takes the event loop, and any proxy, several rounds to read all that has come.
BEATS_TO_CATCH_UP = 10


class Arrivals:
    """The taps that await an answer. The event loop writes this, and any thread may read it."""

    def __init__(self) -> None:
        self._beats: deque[datetime] = deque(maxlen=BEATS_TO_CATCH_UP)
        self._waiting: list[datetime] = []
        self._answered_until: datetime | None = None

    def answered_until(self) -> datetime:
        """The time before which every tap has been answered. A command has no taps."""
        now = timezone.now()  # which is the earlier if the system's clock has just stepped back
        return min(self._answered_until or now, now)

    async def listen(self) -> None:
        while True:
            self.beat()
            await asyncio.sleep(BEAT)

    def beat(self) -> None:
        now = timezone.now()
        self._answered_until = min([self._read_until(now), *self._waiting])
        self._beats.append(now)

    @contextmanager
    def waiting(self) -> Iterator[datetime]:
        """Count a tap as waiting while the block lasts. Gives the time of its arrival."""
        self._waiting.append(arrived_at := self._read_until(timezone.now()))
        try:
            yield arrived_at
        finally:
            self._waiting.remove(arrived_at)

    def _read_until(self, now: datetime) -> datetime:
        """The earliest that a tap read now may have come: now or, just after a stall, its start."""
        gaps = pairwise([*self._beats, now])
        return next((beat for beat, following in gaps if following - beat > STALL), now)


here = Arrivals()


class Stamping:
    """Stamps each tap, and has those at one table answered in the order in which they came.
    `taps` matches their paths, and its first group is the table."""

    def __init__(self, application: Any, taps: re.Pattern[str]) -> None:
        self.application, self.taps = application, taps
        self.lines: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not (tap := scope["method"] == "POST" and self.taps.fullmatch(scope["path"])):
            await self.application(scope, receive, send)
            return
        async with AsyncExitStack() as unanswered:

            async def answer(message: Any) -> None:
                await unanswered.aclose()  # first, so that a slow reader holds up nobody
                await send(message)

            # Daphne calls an application only when it has the request's whole body.
            scope["arrived_at"] = unanswered.enter_context(here.waiting())
            await unanswered.enter_async_context(self.lines.setdefault(tap[1], asyncio.Lock()))
            await self.application(scope, receive, answer)


def of(request: HttpRequest) -> datetime:
    arrived_at: datetime | None = getattr(request, "scope", {}).get("arrived_at")
    return arrived_at or timezone.now()
