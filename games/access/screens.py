"""What a shared screen may see. Its page and its socket both ask here."""

from typing import NamedTuple

from django.conf import settings

from games.models import Evening, Game, Screen

COOKIE = f"{settings.COOKIE_PREFIX}screen"


class Showing(NamedTuple):
    game: Game
    language: str


def showing_on(key: str) -> Showing | None:
    """For the screen that has this cookie, unless it has ended."""
    screen = Screen.objects.filter(key=key).select_related("evening").first()
    if screen is None or Evening.is_over_after(game := screen.evening.latest_game()):
        return None
    return Showing(game, screen.language)
