"""Putting notices in the outbox, and when to try again what could not be sent."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Max, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from games.models import Failure, Letter, Medium, Notice

logger = logging.getLogger(__name__)

# A server that dies while sending leaves its work to the others after this long.
TAKEN_FOR = timedelta(minutes=5)
MAX_RETRY = 60  # minutes


# Sent in the event's transaction, with the `user_ids` who have news on the site.
posted = Signal()
# Sent with a `user` for whom a message is about to be put together, so that more can be posted.
packing = Signal()


class NotSent(Exception):
    """A message did not go, and is worth another try."""

    def __init__(self, not_before: datetime | None = None) -> None:
        self.not_before = not_before  # if the other side has said when


def media() -> list[Medium]:
    return [Medium.MAIL, Medium.PUSH] if settings.SENDS_MAIL else [Medium.PUSH]


def post(user_ids: Iterable[int], ways: Sequence[str], **fields: Any) -> None:
    """Store a notice for each player and medium, in one write. Whether a player can be reached,
    and wants to be, is for the sender to ask."""
    user_ids = list(user_ids)
    Notice.objects.bulk_create(
        Notice(user_id=user_id, medium=medium, due_at=fields["ready_at"], **fields)
        for user_id in user_ids
        for medium in ways
    )
    if Notice.ON_SITE in ways:
        posted.send(Notice, user_ids=user_ids)


@contextmanager
def sending(rows: QuerySet[Notice] | QuerySet[Letter]) -> Iterator[None]:
    """Delete the rows once the block has sent them, so that a crash loses none. If it raises
    `NotSent`, put them off: for a minute, and twice as long after each further failure."""
    try:
        yield
    except NotSent as failure:
        failures = rows.aggregate(most=Max("failures", default=0))["most"]
        at = timezone.now() + timedelta(minutes=min(2**failures, MAX_RETRY))
        rows.update(failures=failures + 1, due_at=max(at, failure.not_before or at))
    else:
        rows.delete()


def note_failure(medium: Medium, error: str) -> None:
    """Log a failure, and keep it for the host's page. `error` must quote no address or link."""
    logger.warning("%s will be tried again, after %s", medium.label, error)
    last = {"at": timezone.now(), "error": error[:200], "mended": False}
    Failure.objects.update_or_create(medium=medium, defaults=last)


def note_success(medium: Medium) -> None:
    if is_failing(medium):
        Failure.objects.filter(medium=medium).update(mended=True)


def is_failing(medium: Medium) -> bool:
    return medium in media() and Failure.objects.filter(medium=medium, mended=False).exists()
