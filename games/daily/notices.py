"""The notice of today's deal, for those who have asked for it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.due import work_through
from games.models import DailyReminder
from games.notices.base import Item, NoticeKind, Urgency
from zouave_site.accounts import zones
from zouave_site.accounts.models import User


class DealIsReady(NoticeKind):
    code = "daily"
    urgency = Urgency.ROUTINE
    is_news = False

    def still_matters(self) -> bool:
        user = self.user
        is_todays = timezone.localdate(self.notice.ready_at, user.zone) == user.today
        has_begun = user.runs.filter(date__gte=user.today).exists()
        return is_todays and not has_begun and is_wanted(user)

    def words(self) -> Item:
        return self.item(
            _("Today's deal is ready"),
            _("The same cards for everyone, in about three minutes."),
            pgettext("today's deal", "Play it"),
            reverse("today"),
        )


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
        DealIsReady.send_to([user_id], ready_at=reminder.due_at)


def _next_for(user: User) -> datetime:
    return zones.next_morning(user.zone, not_before=timezone.now() + timedelta(seconds=1))
