"""What a shared screen may see. Its page and its socket both ask here."""

from games.models import Evening, Game, Screen

COOKIE = "screen"


def game_on(key: str) -> Game | None:
    """For the screen that has this cookie, unless it has ended."""
    screen = Screen.objects.filter(key=key).select_related("evening").first()
    game = screen.evening.latest_game() if screen else None
    return None if game is None or Evening.is_over_after(game) else game
