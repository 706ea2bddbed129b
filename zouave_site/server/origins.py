"""Safety: Channels' stock check lets in a page from any port of the site's host."""

from typing import Any

from channels.security.websocket import OriginValidator
from django.conf import settings
from django.http.request import split_domain_port


class OwnPagesOnly:
    """A socket must be opened by a page at the public address or, as with Django's CSRF check, at
    the very address that the socket is asked for."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        origins = list(settings.CSRF_TRUSTED_ORIGINS)
        host = dict(scope["headers"]).get(b"host", b"").decode("latin-1")
        if not settings.ADDRESS.secure and split_domain_port(host)[0] in settings.ALLOWED_HOSTS:
            origins.append(f"http://{host}")
        await OriginValidator(self.application, origins)(scope, receive, send)
