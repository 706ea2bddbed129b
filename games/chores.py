"""Housekeeping."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from games.models import Drop
from games.moderation import disputes
from games.play import outages
from games.players import guests
from games.rooms import screens
from zouave_site.storage import deleted_accounts, safety_copies

# By then every dispute that a dropped connection could bear on has been ruled on or has lapsed.
DROPS_KEPT = timedelta(days=30)


def tidy_up() -> bool:
    outages.beat()  # first, so that open cases get back any time that the site was down
    disputes.lapse_old_cases()
    SessionStore.clear_expired()
    Drop.objects.filter(seat__ended_at__lt=timezone.now() - DROPS_KEPT).delete()
    screens.end_idle()
    safety_copies.expire()
    deleted_accounts.note()
    return guests.delete_absent()
