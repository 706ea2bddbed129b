from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

from . import names
from .models import User


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": names.TAKEN,
        "username_password_mismatch": "That name and password do not match. Try again.",
        "too_many_login_attempts": "Too many failed tries. Wait five minutes, then try again.",
    }

    def send_confirmation_mail(self, request: Any, *args: Any, **kwargs: Any) -> None:
        super().send_confirmation_mail(request, *args, **kwargs)
        request.link_sent = True

    def is_safe_url(self, url: str) -> bool:
        """Django's `redirect` would take a bare word for the name of a view."""
        is_address = url.startswith(("/", "http://", "https://")) and url.isprintable()
        try:
            return is_address and bool(super().is_safe_url(url))
        except ValueError:  # allauth lets out what `urlparse` raises
            return False

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Wrong guesses are counted for the password that they were at. So all spellings of a name
        share one count, and a new password begins a new one."""
        name = credentials["username"]
        try:
            user = User.objects.get_by_natural_key(name)
            key = f"{user.pk}:{user.get_session_auth_hash()}"
        except User.DoesNotExist:
            key = names.key(name)
        super().pre_authenticate(request, username=key)

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """Without mail a new address opens nothing, but one that was confirmed is still guarded."""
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
