"""Who is really asking: through which proxies, and from which page.

Safety: daphne believes either nobody or anybody about a client's address and scheme. This believes
the proxies that the host has named. And Channels' stock check lets in a socket from a page at any
port of the site's host."""

from functools import lru_cache
from ipaddress import ip_address
from typing import Any

from channels.security.websocket import OriginValidator
from django.conf import settings
from django.http.request import split_domain_port


class TrustedProxies:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        scope["root_path"] = ""  # daphne takes it from a header that anyone can send
        apply_forwarding(scope)
        await self.application(scope, receive, send)


def apply_forwarding(scope: dict[str, Any]) -> None:
    if not scope.get("client") or not _is_proxy(scope["client"][0]):
        return
    hops: list[str] = []
    for name, value in scope["headers"]:
        if name == b"x-forwarded-for":
            hops += value.decode("latin-1").split(",")
        elif name == b"x-forwarded-proto" and scope["type"] == "http":
            scope["scheme"] = "https" if value == b"https" else "http"
    # Each proxy appends the address that it heard from. The rest is the client's own word.
    for hop in map(str.strip, reversed(hops)):
        try:
            ip_address(hop)
        except ValueError:
            return
        scope["client"] = (hop, 0)
        if not _is_proxy(hop):
            return


@lru_cache(maxsize=1024)
def _is_proxy(host: str) -> bool:
    address = ip_address(host)
    address = getattr(address, "ipv4_mapped", None) or address
    return any(address in network for network in settings.PROXIES)


class OwnPagesOnly:
    """Lets in only a socket from a page at the public address or, as with Django's CSRF check, at
    the very address that the socket is asked for."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        origins = list(settings.CSRF_TRUSTED_ORIGINS)
        host = dict(scope["headers"]).get(b"host", b"").decode("latin-1")
        if not settings.ADDRESS.secure and split_domain_port(host)[0] in settings.ALLOWED_HOSTS:
            origins.append(f"http://{host}")
        await OriginValidator(self.application, origins)(scope, receive, send)
