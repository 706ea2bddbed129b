"""Where a player can be reached, and how often they want to be."""

from collections.abc import Collection

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.models import Device, Frequency, Inbox, Medium, Notice
from zouave_site.accounts.models import User
from zouave_site.config.address import is_local


def is_possible() -> bool:
    """Whether the site can send anything. Browsers take pushes only from a secure site."""
    url = settings.SITE_URL
    return settings.SENDS_MAIL or url.startswith("https:") or is_local(url)


def addresses(user_ids: Collection[int]) -> dict[int, str]:
    """Each player's verified address, if the site sends mail."""
    if not settings.SENDS_MAIL:
        return {}
    verified = EmailAddress.objects.filter(user__in=user_ids, user__is_active=True, verified=True)
    return dict(verified.order_by("primary").values_list("user", "email"))  # the primary one wins


def devices(user_ids: Collection[int]) -> list[Device]:
    """Those that are still signed in. A new password ends a sign-in without deleting it."""
    found = Device.objects.filter(
        user__in=user_ids, user__is_active=True, session__expire_date__gt=timezone.now()
    )
    return [
        device
        for device in found.select_related("user", "session").order_by("pk")
        if device.session.get_decoded().get(HASH_SESSION_KEY) == device.user.get_session_auth_hash()
    ]


def reachable_by(medium: Medium, user_ids: Collection[int]) -> set[int]:
    if medium == Medium.MAIL:
        found = set(addresses(user_ids))
    else:
        found = {device.user_id for device in devices(user_ids)}
    shut = Inbox.objects.filter(user__in=found, medium=medium, frequency=Frequency.NEVER)
    return found - set(shut.values_list("user", flat=True))


def reachable(user_ids: Collection[int]) -> set[int]:
    return reachable_by(Medium.MAIL, user_ids) | reachable_by(Medium.PUSH, user_ids)


def frequencies(user: User) -> dict[str, str]:
    chosen = dict(user.inboxes.values_list("medium", "frequency"))
    return {medium: chosen.get(medium, Frequency.AT_ONCE) for medium in Medium.values}


@transaction.atomic
def choose(user: User, medium: str, frequency: str) -> None:
    user.inboxes.update_or_create(medium=medium, defaults={"frequency": frequency})
    time_afresh(user.notices.filter(medium=medium))


def time_afresh(notices: QuerySet[Notice]) -> None:
    notices.update(due_at=F("ready_at"))
