"""The ASGI application. `zouave serve` sets Django up before it imports this."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import OriginValidator
from channels.sessions import CookieMiddleware
from django.conf import settings
from servestatic import ServeStaticASGI

from games.live.routing import websocket_urlpatterns

from .server.handler import PooledHandler
from .server.proxy import apply_forwarding
from .server.static_files import HASHED_NAME

pages = ServeStaticASGI(
    PooledHandler(),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=HASHED_NAME,
)
sockets = OriginValidator(
    CookieMiddleware(URLRouter(websocket_urlpatterns)), settings.ADDRESS.origins
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    apply_forwarding(scope)
    await (pages if scope["type"] == "http" else sockets)(scope, receive, send)
