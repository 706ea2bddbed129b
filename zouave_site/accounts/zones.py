"""Players' time zones."""

from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache
from zoneinfo import available_timezones

MORNING = time(7)  # when a digest comes, and the notice of today's deal


@cache
def names() -> list[str]:
    places = (name for name in available_timezones() if "/" in name)
    return ["UTC", *sorted(name for name in places if not name.startswith(("posix/", "right/")))]


def next_morning(zone: tzinfo, *, not_before: datetime) -> datetime:
    morning = datetime.combine(not_before.astimezone(zone).date(), MORNING, zone)
    return (morning if morning >= not_before else morning + timedelta(days=1)).astimezone(UTC)
