"""How much one player or one address may do: how often, and with how many sockets at once."""

import time
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from ipaddress import IPv6Address

from allauth.account.adapter import get_adapter
from django.core.cache import BaseCache, caches
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy, ngettext_lazy
from django_stubs_ext import StrOrPromise

from games.words import Refused
from zouave_site.web import waits


class TooFast(Refused):
    pass


@dataclass(frozen=True)
class Limit:
    key: str
    count: int
    seconds: int
    refusal: StrOrPromise

    def spend(self, holder: int | str) -> None:
        """Count one use by a player's id or a network, and refuse if that is too many."""
        cache, key = self._count_of(holder)
        try:
            spent = 1 if cache.add(key, 1, self.seconds * 2) else cache.incr(key)
        except ValueError:  # the cache lost the count between `add` and `incr`
            return
        if spent > self.count:
            raise self._too_fast()

    def check(self, holder: int | str) -> None:
        """Refuse if nothing is left to spend."""
        cache, key = self._count_of(holder)
        if cache.get(key, 0) >= self.count:
            raise self._too_fast()

    def _too_fast(self) -> TooFast:
        wait = waits.advise(self.seconds - int(time.time()) % self.seconds)
        return TooFast(f"{self.refusal % {'count': self.count}} {wait}")

    def _count_of(self, holder: int | str) -> tuple[BaseCache, str]:
        cache = caches["brief" if self.seconds <= 60 else "default"]
        return cache, f"limit:{self.key}:{holder}:{int(time.time() // self.seconds)}"


ACTIONS = Limit(
    "actions",
    count=200,
    seconds=10,
    refusal=ngettext_lazy(
        "That is more than %(count)d action in ten seconds.",
        "That is more than %(count)d actions in ten seconds.",
        "count",
    ),
)
MESSAGES = Limit(
    "messages",
    count=20,
    seconds=60,
    refusal=ngettext_lazy(
        "That is more than %(count)d message in a minute.",
        "That is more than %(count)d messages in a minute.",
        "count",
    ),
)
NEW_TABLES = Limit(
    "new-tables",
    count=60,
    seconds=3600,
    refusal=ngettext_lazy(
        "That is more than %(count)d new table in an hour.",
        "That is more than %(count)d new tables in an hour.",
        "count",
    ),
)
NEW_CIRCLES = Limit(
    "new-circles",
    count=10,
    seconds=86400,
    refusal=ngettext_lazy(
        "That is more than %(count)d new circle in a day.",
        "That is more than %(count)d new circles in a day.",
        "count",
    ),
)
INVITATIONS = Limit(
    "invitations",
    count=20,
    seconds=86400,
    refusal=ngettext_lazy(
        "That is more than %(count)d invitation in a day.",
        "That is more than %(count)d invitations in a day.",
        "count",
    ),
)
REPORTS = Limit(
    "reports",
    count=10,
    seconds=86400,
    refusal=ngettext_lazy(
        "That is more than %(count)d report in a day.",
        "That is more than %(count)d reports in a day.",
        "count",
    ),
)
WRONG_CODES = Limit(
    "wrong-codes",
    count=10,
    seconds=600,
    refusal=ngettext_lazy(
        "That is %(count)d wrong code in ten minutes.",
        "That is %(count)d wrong codes in ten minutes.",
        "count",
    ),
)
EXPORTS = Limit(
    "downloads",
    count=10,
    seconds=3600,
    refusal=ngettext_lazy(
        "That is more than %(count)d download in an hour.",
        "That is more than %(count)d downloads in an hour.",
        "count",
    ),
)

# A school shares one address, and a class of 100 arrives in the same minute.
TOO_MANY_GUESTS = gettext_lazy("Too many new players have come from your address.")
NEW_GUESTS = (
    Limit("guests-a-day", count=2000, seconds=86400, refusal=TOO_MANY_GUESTS),
    Limit("guests", count=200, seconds=60, refusal=TOO_MANY_GUESTS),
)
TOO_MANY_SIGN_UPS = gettext_lazy("Too many tries at signing up have come from your address.")
SIGN_UPS = (
    Limit("sign-ups-a-day", count=2000, seconds=86400, refusal=TOO_MANY_SIGN_UPS),
    Limit("sign-ups", count=200, seconds=60, refusal=TOO_MANY_SIGN_UPS),
)


class SocketLimit:
    def __init__(self, maximum: int) -> None:
        self.maximum = maximum
        self.held: Counter[Hashable] = Counter()

    def take(self, holder: Hashable) -> bool:
        if self.held[holder] >= self.maximum:
            return False
        self.held[holder] += 1
        return True

    def give_back(self, holder: Hashable) -> None:
        self.held[holder] -= 1
        if not self.held[holder]:
            del self.held[holder]


SOCKETS_AN_ACCOUNT = SocketLimit(50)
SOCKETS_AN_ADDRESS = SocketLimit(500)


def network_of(address: str) -> str:
    """The network that an address is counted by. With IPv6, one home has a whole /64."""
    if ":" not in address:
        return address
    parsed = IPv6Address(address)
    return str(parsed.ipv4_mapped) if parsed.ipv4_mapped else parsed.packed[:8].hex()


def count_newcomer(request: HttpRequest, limits: Sequence[Limit]) -> HttpResponse | None:
    """Spend one of each limit, or none and return the refusal. The longest must come first, so
    that the wait which is told is enough."""
    network = network_of(get_adapter().get_client_ip(request))
    try:
        for limit in limits:
            limit.check(network)
        for limit in limits:
            limit.spend(network)
    except TooFast as refusal:
        return waits.too_many_requests(request, str(refusal))
    return None
