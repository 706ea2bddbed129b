"""Putting notices in the outbox, and when to try again what could not be sent."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Max, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from games.models import Circle, Dispute, Failure, Game, Letter, Medium, Notice

logger = logging.getLogger(__name__)

# A server that dies while sending leaves its work to the others after this long.
TAKEN_FOR = timedelta(minutes=5)
MAX_RETRY = 60  # minutes
# The home page's own lists show these, or else the masthead does, so they are no news there.
SHOWN_ALREADY = {
    Notice.Kind.TURN,
    Notice.Kind.DEADLINE,
    Notice.Kind.STAND_IN,
    Notice.Kind.INVITED,
    Notice.Kind.CIRCLE,
    Notice.Kind.DAILY,
    Notice.Kind.RENAMED,
    Notice.Kind.CASE,
}

# Whoever misses a turn has been sent two notices of it already.
NEVER_SENT = {Notice.Kind.CLOCK}

# Sent in the event's transaction, with the `user_ids` who have news on the site. It is a signal
# because `live`, which redraws their home pages, is a layer above this one.
posted = Signal()


class NotSent(Exception):
    """A message did not go, and is worth another try."""

    def __init__(self, not_before: datetime | None = None) -> None:
        self.not_before = not_before  # if the other side has said when


def media() -> list[Medium]:
    return [Medium.MAIL, Medium.PUSH] if settings.SENDS_MAIL else [Medium.PUSH]


def post(
    kind: Notice.Kind,
    game: Game | None,
    user_ids: Iterable[int],
    ready_at: datetime,
    *,
    case: Dispute | None = None,
    circle: Circle | None = None,
    about_id: int | None = None,
    version: int | None = None,
) -> None:
    """One write. Whether a player can be reached, and wants to be, is for the sender to ask."""
    user_ids, is_news = list(user_ids), kind not in SHOWN_ALREADY
    sent_by = [] if kind in NEVER_SENT else media()
    ways = [*sent_by, Notice.ON_SITE] if is_news else sent_by
    Notice.objects.bulk_create(
        Notice(
            user_id=user_id,
            medium=medium,
            kind=kind,
            game=game,
            version=(game.version if game else 0) if version is None else version,
            case=case,
            circle=circle,
            about_id=about_id,
            ready_at=ready_at,
            due_at=ready_at,
        )
        for user_id in user_ids
        for medium in ways
    )
    if is_news:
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
    """For the log, and for the host's page. `error` must quote no address and no link."""
    logger.warning("%s will be tried again, after %s", medium.label, error)
    last = {"at": timezone.now(), "error": error[:200], "mended": False}
    Failure.objects.update_or_create(medium=medium, defaults=last)


def note_success(medium: Medium) -> None:
    if is_failing(medium):
        Failure.objects.filter(medium=medium).update(mended=True)


def is_failing(medium: Medium) -> bool:
    return medium in media() and Failure.objects.filter(medium=medium, mended=False).exists()
