from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.core.management import call_command
from django.urls import path

pages = get_asgi_application()
# The connection that this opens stays open, to the floor's advantage: without one, SQLite would
# write its log back to the database at the end of every request.
call_command("migrate", run_syncdb=True, verbosity=0)

from channels.auth import AuthMiddlewareStack  # noqa: E402

from .consumers import TableSocket  # noqa: E402

sockets = AuthMiddlewareStack(URLRouter([path("ws/games/<int:game_id>/", TableSocket.as_asgi())]))
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
