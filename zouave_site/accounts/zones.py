"""Players' time zones."""

from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache
from zoneinfo import available_timezones

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from zouave_site.web.middleware import View

from .models import User

MORNING = time(7)  # when a digest comes, and the notice of today's deal
MOVE_EVERY = 3600  # seconds; how often one device may take the account back to the same zone

moved = Signal()  # a player's zone has followed their browser's; it is sent with `user`


@cache
def names() -> list[str]:
    places = (name for name in available_timezones() if "/" in name)
    return ["UTC", *sorted(name for name in places if not name.startswith(("posix/", "right/")))]


def of_browser(request: HttpRequest) -> str | None:
    """The browser's zone, from the cookie that static/js/time.js sets."""
    name = request.COOKIES.get("zone")
    return name if name in names() else None


def next_morning(zone: tzinfo, *, not_before: datetime) -> datetime:
    morning = datetime.combine(not_before.astimezone(zone).date(), MORNING, zone)
    return (morning if morning >= not_before else morning + timedelta(days=1)).astimezone(UTC)


def learn_time_zone(get_response: View) -> View:
    """Make a player's time zone follow their browser's, unless they chose one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # htmx's requests are taps, which must be quick, or come from a page that nobody is at.
        zone = "HX-Request" not in request.headers and of_browser(request)
        if zone and isinstance(request.user, User):
            _follow(request.user, zone, request.session)
        return get_response(request)

    return middleware


def _follow(user: User, zone: str, session: SessionBase) -> None:
    if user.chose_time_zone:
        session.pop("zone", None)
    elif user.time_zone != zone:
        # This request uses the browser's zone. Saving it is throttled, or two devices in two zones
        # would move the account back and forth.
        user.time_zone, now = zone, int(timezone.now().timestamp())
        last_zone, last_moved = session.get("zone", ("", 0))
        if last_zone != zone or now - last_moved > MOVE_EVERY:
            session["zone"] = (zone, now)
            unchosen = User.objects.filter(pk=user.pk, chose_time_zone=False)
            with transaction.atomic():
                if unchosen.update(time_zone=zone):
                    moved.send(User, user=user)
