"""Players' time zones."""

from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache
from zoneinfo import available_timezones

from django.dispatch import Signal
from django.http import HttpRequest

MORNING = time(7)  # when a digest comes, and the notice of today's deal

moved = Signal()  # a player's zone has followed their browser's; it is sent with `user`


@cache
def names() -> list[str]:
    places = (name for name in available_timezones() if "/" in name)
    return ["UTC", *sorted(name for name in places if not name.startswith(("posix/", "right/")))]


def of_browser(request: HttpRequest) -> str | None:
    """From the cookie that static/js/time.js sets."""
    name = request.COOKIES.get("zone")
    return name if name in names() else None


def next_morning(zone: tzinfo, *, not_before: datetime) -> datetime:
    morning = datetime.combine(not_before.astimezone(zone).date(), MORNING, zone)
    return (morning if morning >= not_before else morning + timedelta(days=1)).astimezone(UTC)
