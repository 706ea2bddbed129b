"""Working through the outbox: one message for all that a player has waiting on a medium."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from games.due import work_through
from games.models import Frequency, Inbox, Medium, Notice
from zouave_site.accounts import languages, zones
from zouave_site.accounts.models import User

from . import mail, outbox, push, reach
from .base import Item, sift

BETWEEN_TURN_MAILS = timedelta(hours=1)
ASK_AGAIN = timedelta(seconds=10)

Deliver = Callable[[User, Sequence[Item]], None]  # sends a message, or raises `NotSent`


def send_mail() -> bool:
    return _send_due(Medium.MAIL, mail.deliver)


def send_pushes() -> bool:
    return _send_due(Medium.PUSH, push.deliver)


def _send_due(medium: Medium, deliver: Deliver) -> bool:
    attend = partial(_attend, medium, deliver)
    return work_through(Notice.objects.filter(medium=medium), attend, by="user")


def _take(user_id: int, medium: Medium) -> Inbox | None:
    """Claim an inbox for this server, without holding a lock. None if another server has it."""
    inbox, _ = Inbox.objects.get_or_create(user_id=user_id, medium=medium)
    now = timezone.now()
    free = Inbox.objects.filter(pk=inbox.pk).exclude(taken_until__gt=now)
    if not free.update(taken_until=now + outbox.TAKEN_FOR):
        return None
    return Inbox.objects.select_related("user").filter(pk=inbox.pk).first()


def _attend(medium: Medium, deliver: Deliver, user_id: int) -> None:
    due = Notice.objects.filter(medium=medium, user=user_id, due_at__lte=timezone.now())
    if not reach.reachable_by(medium, [user_id]):
        due.delete()
    elif inbox := _take(user_id, medium):
        try:
            with languages.writing_to(inbox.user):
                _send_what_is_ready(inbox, deliver)
        finally:
            Inbox.objects.filter(pk=inbox.pk).update(taken_until=None)
    else:
        due.update(due_at=timezone.now() + ASK_AGAIN)


def _send_what_is_ready(inbox: Inbox, deliver: Deliver) -> None:
    now = timezone.now()
    outbox.packing.send(Notice, user=inbox.user)
    current, stale = sift(inbox.user, inbox.user.notices.filter(medium=inbox.medium).order_by("pk"))
    Notice.objects.filter(pk__in=stale).delete()
    items = [kind.words() for kind in current]
    # Whatever is ready takes the rest along, so that they make no second message.
    any_ready = any(_send_at(inbox, item) <= now for item in items)
    going = []
    for item in items:
        if any_ready and _allowed_at(inbox, item, now) <= now:
            going.append(item)
        else:
            _rows([item]).update(due_at=_send_at(inbox, item))
    if going:
        with outbox.sending(_rows(going)):
            deliver(inbox.user, going)
            if inbox.medium == Medium.MAIL and any(item.kind.is_about_turn for item in going):
                Inbox.objects.filter(pk=inbox.pk).update(turn_mailed_at=timezone.now())


def _send_at(inbox: Inbox, item: Item) -> datetime:
    at = item.notice.ready_at
    if inbox.frequency == Frequency.DIGEST:
        at = zones.next_morning(inbox.user.zone, not_before=at)
    return _allowed_at(inbox, item, at)


def _allowed_at(inbox: Inbox, item: Item, at: datetime) -> datetime:
    if item.kind.is_about_turn and inbox.turn_mailed_at:
        return max(at, inbox.turn_mailed_at + BETWEEN_TURN_MAILS)
    return at


def _rows(items: Iterable[Item]) -> QuerySet[Notice]:
    return Notice.objects.filter(pk__in=[item.notice.pk for item in items])
