"""The notice of today's deal, for those who have asked for it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.due import work_through
from games.models import DailyReminder, Notice
from games.notices.outbox import post
from zouave_site.accounts import zones
from zouave_site.accounts.models import User


def is_wanted(user: User) -> bool:
    return DailyReminder.objects.filter(user=user).exists()


def choose(user: User, *, wanted: bool) -> None:
    if wanted:
        DailyReminder.objects.update_or_create(user=user, defaults={"due_at": _next_for(user)})
    else:
        DailyReminder.objects.filter(user=user).delete()


def remind_due() -> bool:
    return work_through(DailyReminder.objects.all(), _remind)


@transaction.atomic
def _remind(user_id: int) -> None:
    due = DailyReminder.objects.filter(user=user_id, due_at__lte=timezone.now())
    reminder = due.select_related("user").first()
    if reminder and due.update(due_at=_next_for(reminder.user)):  # only one server's update does
        post(Notice.Kind.DAILY, None, [user_id], reminder.due_at)


def _next_for(user: User) -> datetime:
    return zones.next_morning(user.zone, not_before=timezone.now() + timedelta(seconds=1))
