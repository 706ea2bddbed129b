from typing import Any

from django.urls import re_path

from games.models.game import ID_PATTERN

from . import consumers

ROUTES: dict[str, Any] = {
    r"^ws/home/$": consumers.HomeSocket,
    rf"^ws/games/(?P<game_id>{ID_PATTERN})/$": consumers.TableSocket,
    r"^ws/screen/$": consumers.ScreenSocket,
    "": consumers.NoSuchSocket,
}
websocket_urlpatterns = [re_path(route, socket.as_asgi()) for route, socket in ROUTES.items()]
