"""The ASGI application. `zouave serve` sets Django up before it imports this."""

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import OriginValidator
from channels.sessions import CookieMiddleware
from django.conf import settings
from servestatic import ServeStaticASGI

from games.routing import websocket_urlpatterns

from .handler import PooledHandler
from .static_files import HASHED_NAME

pages = ServeStaticASGI(
    PooledHandler(),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=HASHED_NAME,
)
sockets = OriginValidator(
    CookieMiddleware(URLRouter(websocket_urlpatterns)), settings.ADDRESS.origins
)
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
