"""Which language a reader gets. Pages and sockets both ask here."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from .models import User


def of_browser(request: HttpRequest) -> str | None:
    """Chosen there, or else its own. A program, such as a link previewer, may name none."""
    has_one = has_cookie(request) or "HTTP_ACCEPT_LANGUAGE" in request.META
    return translation.get_language_from_request(request) if has_one else None


def has_cookie(request: HttpRequest) -> bool:
    """Whether a visitor has chosen a language in this browser."""
    return bool(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))


def for_reader(user: User, browsers: str | None) -> str:
    return browsers if browsers and not user.chose_language else of_player(user)


def of_player(user: User) -> str:
    """For what reaches them away from a browser. The site may have dropped the stored one."""
    return user.language if user.language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


def writing_to(user: User) -> AbstractContextManager[object]:
    return translation.override(of_player(user))


def follow(user: User, request: HttpRequest) -> None:
    """An account that has not chosen takes its browser's. A new one keeps a choice made before."""
    browsers = of_browser(request)
    if user.chose_language or browsers in (None, user.language):
        return
    was_chosen = not user.language and has_cookie(request)
    user.language, user.chose_language = browsers or "", was_chosen
    unchosen = User.objects.filter(pk=user.pk, chose_language=False, deleted=False)
    unchosen.update(language=user.language, chose_language=was_chosen)


def choose(user: User, language: str) -> None:
    """With none, they go back to following their browser."""
    user.language, user.chose_language = language or user.language, bool(language)
    user.save(update_fields=["language", "chose_language"])


def preview_for(request: HttpRequest, sender: User | None) -> None:
    """A link's preview is in its sender's language, unless whoever fetches it names their own."""
    if sender and not request.user.is_authenticated and of_browser(request) is None:
        translation.activate(of_player(sender))
