"""Limits on those who have no account yet, and so are counted by their address."""

from collections.abc import Sequence

from allauth.account.adapter import get_adapter
from django.http import HttpRequest, HttpResponse

from games.access.rate_limits import Limit, TooFast
from games.live.socket_limits import network_of
from zouave_site.web import waits


def count(request: HttpRequest, limits: Sequence[Limit]) -> HttpResponse | None:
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
