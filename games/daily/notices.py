"""The notice of today's deal, for those who have asked for it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import DailyReminder, Notice
from games.notices.outbox import post
from zouave_site.accounts import zones
from zouave_site.accounts.models import User

BATCH = 100


def is_wanted(user: User) -> bool:
    return DailyReminder.objects.filter(user=user).exists()


def choose(user: User, *, wanted: bool) -> None:
    if wanted:
        DailyReminder.objects.update_or_create(user=user, defaults={"due_at": _next_for(user)})
    else:
        DailyReminder.objects.filter(user=user).delete()


def remind_due() -> bool:
    """Says whether more may be waiting."""
    due = DailyReminder.objects.filter(due_at__lte=timezone.now())
    reminders = list(due.select_related("user").order_by("due_at")[:BATCH])
    for reminder in reminders:
        with transaction.atomic():  # only one server's update finds it still due
            if due.filter(pk=reminder.pk).update(due_at=_next_for(reminder.user)):
                post(Notice.Kind.DAILY, None, [reminder.pk], reminder.due_at)
    return len(reminders) == BATCH


def _next_for(user: User) -> datetime:
    return zones.next_morning(user.zone, not_before=timezone.now() + timedelta(seconds=1))
