"""Putting notices in the outbox, and when to try again what could not be sent."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.models import Dispute, Game, Medium, Notice

# A server that dies while sending leaves its work to the others after this long.
TAKEN_FOR = timedelta(minutes=5)
MAX_RETRY = 60  # minutes


class NotSent(Exception):
    """A message did not go, and is worth another try."""

    def __init__(self, not_before: datetime | None = None) -> None:
        self.not_before = not_before  # if the other side has said when


def media() -> list[Medium]:
    return [Medium.MAIL, Medium.PUSH] if settings.SENDS_MAIL else [Medium.PUSH]


def post(
    kind: Notice.Kind,
    game: Game,
    user_ids: Iterable[int],
    ready_at: datetime,
    *,
    case: Dispute | None = None,
    version: int | None = None,
) -> None:
    """One write. Whether a player can be reached, and wants to be, is for the sender to ask."""
    Notice.objects.bulk_create(
        Notice(
            user_id=user_id,
            medium=medium,
            kind=kind,
            game=game,
            version=game.version if version is None else version,
            case=case,
            ready_at=ready_at,
            due_at=ready_at,
        )
        for user_id in user_ids
        for medium in media()
    )


def retry_at(failures: int) -> datetime:
    return timezone.now() + timedelta(minutes=min(2 ** (failures - 1), MAX_RETRY))
