"""Every folder's addresses and sockets, and the kinds of value that an address can hold."""

from datetime import date
from typing import Any

from django.urls import include, path, re_path, register_converter
from django.urls.converters import IntConverter, StringConverter

from games.apps import modules
from games.models.game import ID_PATTERN
from games.table.sockets import NoSuchSocket


class Key(StringConverter):
    regex = ID_PATTERN


class Number(IntConverter):
    regex = "[0-9]{1,18}"  # any more would not fit the database's integers


class Day:
    regex = "2[0-9]{3}-[0-9]{2}-[0-9]{2}"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(str)


register_converter(Key, "key")
register_converter(Number, "number")
register_converter(Day, "day")


urlpatterns = [path("", include(module)) for module in modules("urls")]

SOCKETS: dict[str, Any] = {
    route: socket
    for module in modules("urls")
    for route, socket in getattr(module, "SOCKETS", {}).items()
} | {"": NoSuchSocket}
websocket_urlpatterns = [re_path(route, socket.as_asgi()) for route, socket in SOCKETS.items()]
