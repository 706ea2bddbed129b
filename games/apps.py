"""The app, and the one list of its folders."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from django.apps import AppConfig

# Each may have `urls` (its addresses), `notices` (its kinds of notice) and `wiring` (its jobs, and
# the signals that it listens for). Signals reach them in this order.
FOLDERS = (
    "notices",
    "play",
    "table",
    "lobby",
    "home",
    "matches",
    "rooms",
    "daily",
    "circles",
    "learn",
    "replay",
    "players",
    "talk",
    "moderation",
)


def modules(name: str) -> list[ModuleType]:
    """Import the module of this name from each folder that has one."""
    paths = (f"games.{folder}.{name}" for folder in FOLDERS)
    return [import_module(path) for path in paths if find_spec(path)]


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        modules("notices")
        modules("wiring")
