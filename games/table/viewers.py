"""Who is behind a socket."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from games.models import moderators
from zouave_site.accounts import languages
from zouave_site.accounts.models import User
from zouave_site.web.middleware import without_nul


@dataclass(frozen=True, slots=True)
class Viewer:
    user_id: int | None = None
    session_key: str = ""
    password: str = ""  # the hash, to notice a change by
    is_moderator: bool = False
    chosen_language: str = ""  # so that a page whose player chooses another is reloaded
    last_language: str = field(default="", compare=False)

    def language(self, browsers: str | None) -> str:
        """Their language, as `languages.for_reader` gives it to their pages."""
        return self.chosen_language or browsers or self.last_language or settings.LANGUAGE_CODE


def identify(session_key: str) -> Viewer:
    """Who has this session. Channels' own middleware asks only once, so would miss a sign-out."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = auth.get_user(request)
    if not isinstance(user, User):
        return Viewer()
    language = languages.of_player(user)
    chosen, is_moderator = language if user.chose_language else "", moderators.is_moderator(user)
    return Viewer(user.pk, session_key, user.password, is_moderator, chosen, language)


def browsers_language(scope: Mapping[str, Any]) -> str | None:
    request = HttpRequest()
    request.COOKIES = without_nul(scope["cookies"])
    if accepted := dict(scope["headers"]).get(b"accept-language"):
        request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return languages.of_browser(request)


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
