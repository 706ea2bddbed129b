"""Who may see a table. Pages and sockets both ask here."""

from collections.abc import Collection

from django.contrib.auth.models import AnonymousUser

from games.models import Game, Membership
from zouave_site.accounts.models import User

from .moderators import is_moderator


def may_see(game: Game, seated: Collection[int], user: User | AnonymousUser) -> bool:
    if user.pk in seated:
        return True
    is_member = user.pk in members_watching(game)
    return may_watch(game, is_member=is_member, is_moderator=is_moderator(user))


def may_watch(game: Game, *, is_member: bool, is_moderator: bool) -> bool:
    """Without a seat. Until it begins, a table is open to whoever has its address."""
    if game.kind.is_public_once_unsealed:
        return not game.is_sealed
    return game.is_watchable or game.started_at is None or is_member or is_moderator


def members_watching(game: Game) -> set[int]:
    if game.circle_id is None:
        return set()
    members = Membership.objects.joined().filter(circle=game.circle_id)
    return set(members.values_list("user", flat=True))
