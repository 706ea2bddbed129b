"""The whole site, for `zouave serve`, `manage.py runserver` or plain `daphne`."""

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from daphne.server import twisted_loop

from . import cli, startup
from .server import arrivals, handler, proxy, static_files

cli.set_up()
startup.open_site()

from games.table.views import TAP_PATH  # noqa: E402 (it needs the models)
from games.urls import websocket_urlpatterns  # noqa: E402

pages = arrivals.Stamping(handler.get_handler(), TAP_PATH)
application = proxy.TrustedProxies(
    ProtocolTypeRouter(
        {
            "http": static_files.served_before(pages),
            "websocket": proxy.OwnPagesOnly(CookieMiddleware(URLRouter(websocket_urlpatterns))),
        }
    )
)

twisted_loop.call_soon(startup.start_jobs)  # daphne sends no lifespan events
