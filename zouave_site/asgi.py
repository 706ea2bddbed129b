"""The whole site, for `zouave serve`, `manage.py runserver` or plain `daphne`."""

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from daphne.server import twisted_loop

from . import cli, startup
from .server import handler, proxy, static_files
from .server.origins import OwnPagesOnly

cli.set_up()
startup.open_site()

from games.live.routing import websocket_urlpatterns  # noqa: E402 (it needs the models)

application = proxy.TrustedProxies(
    ProtocolTypeRouter(
        {
            "http": static_files.served_before(handler.get_handler()),
            "websocket": OwnPagesOnly(CookieMiddleware(URLRouter(websocket_urlpatterns))),
        }
    )
)

twisted_loop.call_soon(startup.start_jobs)  # daphne sends no lifespan events
