"""Who may see a table. Pages and sockets both ask here."""

from collections.abc import Collection

from django.contrib.auth.models import AnonymousUser

from games.models import Game, Membership
from zouave_site.accounts.models import User

from .moderators import is_moderator


def may_see(game: Game, seated: Collection[int], user: User | AnonymousUser) -> bool:
    return (
        is_public(game)
        or user.pk in seated
        or user.pk in members_watching(game)
        or (is_open_to_moderators(game) and is_moderator(user))
    )


def is_public(game: Game) -> bool:
    """Until it begins, a table is open to whoever has its address."""
    past_run = game.daily_id is not None and not game.is_sealed
    return game.is_watchable or game.started_at is None or past_run


def is_open_to_moderators(game: Game) -> bool:
    """They play today's deal too."""
    return not game.is_sealed


def members_watching(game: Game) -> set[int]:
    if game.circle_id is None:
        return set()
    members = Membership.objects.joined().filter(circle=game.circle_id)
    return set(members.values_list("user", flat=True))
