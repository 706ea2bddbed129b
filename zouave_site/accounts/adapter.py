"""Where the site's accounts differ from allauth's."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from zouave_site.web import waits

from . import names
from .models import User

# What was too much, and the seconds for which allauth counts it, if waiting helps.
TOO_MANY_PASSWORDS = _("Too many failed tries. Wait five minutes, then try again."), 300
TOO_MANY_CODES = _("Too many codes have been asked for. Wait a minute, then try again."), 60
TOO_MANY_TRIES = _("That was the third wrong try at this code. Ask for a new one."), None
# allauth has one message for all its limits. At these pages they are not about passwords.
CODE_LIMITS = {
    "account_request_login_code": TOO_MANY_CODES,
    "account_request_reauthentication_code": TOO_MANY_CODES,
    "account_confirm_login_code": TOO_MANY_TRIES,
    "account_confirm_reauthentication_code": TOO_MANY_TRIES,
}


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": names.TAKEN,
        "username_password_mismatch": _("That name and password do not match. Try again."),
    }

    def __init__(self, request: HttpRequest | None = None) -> None:
        super().__init__(request)
        page = getattr(self.request, "resolver_match", None)
        why, self.wait = CODE_LIMITS.get(page.url_name if page else "", TOO_MANY_PASSWORDS)
        self.error_messages = self.error_messages | {"too_many_login_attempts": why}

    def validation_error(self, code: str, *args: Any) -> ValidationError:
        if code == "too_many_login_attempts" and self.wait:
            waits.advise(self.wait)
        error: ValidationError = super().validation_error(code, *args)
        return error

    def send_confirmation_mail(self, request: Any, *args: Any, **kwargs: Any) -> None:
        super().send_confirmation_mail(request, *args, **kwargs)
        request.link_sent = True

    def is_safe_url(self, url: str) -> bool:
        # Django's `redirect` would take a bare word for the name of a view.
        is_address = url.startswith(("/", "http://", "https://")) and url.isprintable()
        try:
            return is_address and bool(super().is_safe_url(url))
        except ValueError:  # allauth lets out what `urlparse` raises
            return False

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Count wrong guesses by account and password, so that all spellings of a name share one
        count, and a change of password resets it."""
        name = credentials["username"]
        try:
            user = User.objects.get_by_natural_key(name)
            key = f"{user.pk}:{user.get_session_auth_hash()}"
        except User.DoesNotExist:
            key = names.key(name)
        super().pre_authenticate(request, username=key)

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        # Without mail an address cannot reset a password, so only a confirmed one is guarded.
        confirmed = self.request.user.emailaddress_set.filter(verified=True)
        at_stake = settings.SENDS_MAIL or confirmed.exists()
        return bool(at_stake and super().is_reauthentication_required(**kwargs))

    def get_reauthentication_methods(self, user: User) -> list[dict[str, str]]:
        methods = super().get_reauthentication_methods(user)
        return [m for m in methods if settings.SENDS_MAIL or m["id"] != "reauthenticate_by_code"]

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.tidy(username)
        User._meta.get_field("username").run_validators(name)
        if not shallow and User.objects.name_is_taken(name):
            raise self.validation_error("username_taken")
        return name
