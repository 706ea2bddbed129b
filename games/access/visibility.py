"""Who may see a table. Pages and sockets both ask here."""

from collections.abc import Container

from django.contrib.auth.models import AnonymousUser

from games.models import Game
from zouave_site.accounts.models import User

from .moderators import is_moderator


def may_see(game: Game, seated: Container[int], user: User | AnonymousUser) -> bool:
    return is_public(game) or user.pk in seated or is_moderator(user)


def is_public(game: Game) -> bool:
    """Until it begins, a table is open to whoever has its address."""
    return game.is_watchable or game.started_at is None
