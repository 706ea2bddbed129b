from typing import Any

from django.urls import re_path

from games.home import sockets
from games.models.game import ID_PATTERN
from games.rooms.sockets import ScreenSocket
from games.table.sockets import NoSuchSocket, TableSocket

ROUTES: dict[str, Any] = {
    r"^ws/home/$": sockets.HomeSocket,
    rf"^ws/games/(?P<game_id>{ID_PATTERN})/$": TableSocket,
    r"^ws/screen/$": ScreenSocket,
    "": NoSuchSocket,
}
websocket_urlpatterns = [re_path(route, socket.as_asgi()) for route, socket in ROUTES.items()]
