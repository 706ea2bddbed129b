"""Who is behind a socket."""

from collections.abc import Collection
from dataclasses import dataclass

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from games.access import moderators
from zouave_site.accounts.models import User


@dataclass(frozen=True, slots=True)
class Viewer:
    user_id: int | None = None
    session_key: str = ""
    password: str = ""  # the hash, to notice a change by
    is_moderator: bool = False


def identify(session_key: str) -> Viewer:
    """Channels' `AuthMiddleware` asks only once, and a socket must notice a sign-out."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = auth.get_user(request)
    if not isinstance(user, User):
        return Viewer()
    return Viewer(user.pk, session_key, user.password, moderators.is_moderator(user))


def outdated(viewers: Collection[Viewer]) -> set[Viewer]:
    """Those of these signed-in viewers whose sign-in or standing has changed."""
    sessions = Session.objects.filter(
        pk__in={viewer.session_key for viewer in viewers}, expire_date__gt=timezone.now()
    )
    users = User.objects.filter(pk__in={v.user_id for v in viewers if v.user_id}, is_active=True)
    keys = set(sessions.values_list("pk", flat=True))
    passwords = dict(users.values_list("pk", "password"))
    moderating = set(moderators.everyone().values_list("pk", flat=True))
    return {
        viewer
        for viewer in viewers
        if viewer.session_key not in keys
        or viewer.password != passwords.get(viewer.user_id or 0)
        or viewer.is_moderator != (viewer.user_id in moderating)
    }
