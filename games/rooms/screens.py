"""Turning a television, a tablet or a laptop into the table of a game in one room."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games import limits
from games.models import Evening, Game, Screen
from games.models.game import ID_ALPHABET
from games.play import writer
from games.words import Refused
from zouave_site.accounts.models import User

CODE_LENGTH = 6
CODE_LASTS = timedelta(minutes=10)
MAX_SCREENS = 5
COOKIE = f"{settings.COOKIE_PREFIX}screen"


def make_code(game_id: str, host: User) -> None:
    """Make the code for another screen. One that is still good is kept, and lasts longer."""
    with _as_host(game_id, host) as evening:
        if evening.screens.count() >= MAX_SCREENS:
            why = _("This table has %(count)d screens already. End one first.")
            raise Refused(why % {"count": MAX_SCREENS})
        evening.code = evening.live_code or _unused_code()
        evening.code_ends_at = timezone.now() + CODE_LASTS
        evening.save()


def end(game_id: str, host: User, screen_id: int) -> None:
    with _as_host(game_id, host) as evening:
        evening.screens.filter(pk=screen_id).delete()


def let_go(key: str) -> None:
    """End a screen from the screen itself, so that it can be given another table's code."""
    if screen := Screen.objects.filter(key=key).first():
        with writer.editing(screen.evening.latest_game().pk):
            Screen.objects.filter(pk=screen.pk).delete()


def add(typed: str, key: str, network: str) -> None:
    """Spend a code on the browser that has this cookie. Wrong ones are limited by network."""
    limits.WRONG_CODES.check(network)
    code = "".join(filter(str.isalnum, typed)).upper()
    with_code = Evening.objects.filter(code=code, code_ends_at__gt=timezone.now())
    if evening := with_code.first():
        with writer.editing(evening.latest_game().pk):
            if with_code.update(code=None, code_ends_at=None):
                joining = {"evening": evening, "language": get_language()}
                Screen.objects.update_or_create(key=key, defaults=joining)
                return
    limits.WRONG_CODES.spend(network)
    raise Refused(
        _("That is not a code, or it is used or over ten minutes old. The host can make another.")
    )


def end_idle() -> None:
    """Those whose last game ended an hour ago. Their sockets then find that they have ended."""
    Evening.objects.filter(code_ends_at__lte=timezone.now()).update(code=None, code_ends_at=None)
    for evening in Evening.objects.filter(pk__in=Screen.objects.values("evening")):
        if Evening.is_over_after(game := evening.latest_game()):
            with writer.editing(game.pk):
                if evening.latest_game() == game:  # or a rematch has just begun
                    evening.screens.all().delete()


@contextmanager
def _as_host(game_id: str, user: User) -> Iterator[Evening]:
    """Let the host change an evening, under the lock of its latest game, whose pages redraw."""
    evening = Game.objects.get(pk=game_id).evening
    if evening is None:
        raise Refused(_("Only a table with no clock can have a screen."))
    with writer.editing(evening.latest_game().pk) as table:
        if table.game.host_id != user.pk:
            raise Refused(_("Only the table's host can do that."))
        if Evening.is_over_after(table.game) or table.game.was_called_off:
            raise Refused(_("This table's games are over, so it can have no screen."))
        evening.refresh_from_db()
        yield evening


def _unused_code() -> str:
    while True:
        code = get_random_string(CODE_LENGTH, ID_ALPHABET.upper())
        if not Evening.objects.filter(code=code).exists():
            return code


class Showing(NamedTuple):
    game: Game
    language: str


def showing_on(key: str) -> Showing | None:
    """What the screen with this cookie may see, unless it has ended."""
    screen = Screen.objects.filter(key=key).select_related("evening").first()
    if screen is None or Evening.is_over_after(game := screen.evening.latest_game()):
        return None
    return Showing(game, screen.language)
