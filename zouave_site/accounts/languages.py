"""Which language a reader gets. Pages and sockets both ask here."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from zouave_site.web.middleware import View

from . import sessions
from .models import User


def of_browser(request: HttpRequest) -> str | None:
    """The language chosen in this browser, or else its own. A link previewer may name none."""
    has_one = has_cookie(request) or "HTTP_ACCEPT_LANGUAGE" in request.META
    return translation.get_language_from_request(request) if has_one else None


def has_cookie(request: HttpRequest) -> bool:
    """Whether a visitor has chosen a language in this browser."""
    return bool(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))


def for_reader(user: User, browsers: str | None) -> str:
    return browsers if browsers and not user.chose_language else of_player(user)


def of_player(user: User) -> str:
    """Their language away from a browser: the stored one, if the site still has it."""
    return user.language if user.language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


def writing_to(user: User) -> AbstractContextManager[object]:
    return translation.override(of_player(user))


def follow(user: User, request: HttpRequest) -> None:
    """Store the browser's language, unless they chose one. A new account keeps a prior choice."""
    browsers = of_browser(request)
    if user.chose_language or browsers in (None, user.language):
        return
    was_chosen = not user.language and has_cookie(request)
    user.language, user.chose_language = browsers or "", was_chosen
    unchosen = User.objects.filter(pk=user.pk, chose_language=False, deleted=False)
    unchosen.update(language=user.language, chose_language=was_chosen)


def choose(user: User, language: str) -> None:
    """Store their choice. With none, they go back to following their browser."""
    user.language, user.chose_language = language or user.language, bool(language)
    user.save(update_fields=["language", "chose_language"])


def preview_for(request: HttpRequest, sender: User | None) -> None:
    """Put a link's preview in its sender's language, unless whoever fetches it names their own."""
    if sender and not request.user.is_authenticated and of_browser(request) is None:
        translation.activate(of_player(sender))


def speak_their_language(get_response: View) -> View:
    """Use a player's own language, and not only their browser's. The desk is always in English."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/admin/"):
            translation.activate(settings.LANGUAGE_CODE)
        elif isinstance(user := request.user, User):
            if "HX-Request" not in request.headers:
                follow(user, request)
            translation.activate(for_reader(user, of_browser(request)))
        response = get_response(request)
        # The cookie goes once a player has their own choice, or signs out, so that the next person
        # at a shared device does not inherit it.
        if has_cookie(request) and (
            sessions.has_signed_out(request) or getattr(request.user, "chose_language", False)
        ):
            response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
        return response

    return middleware
