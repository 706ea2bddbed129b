"""Signing in by name. Each stored sign-in has this backend's dotted path, so it cannot move."""

from django.contrib.auth.backends import ModelBackend

from .models import User


class NameBackend(ModelBackend):
    def user_can_authenticate(self, user: object) -> bool:
        # A suspended player's password is checked, so that allauth can tell them that they are
        # suspended. It does not sign them in, and `get_user` ends the sign-ins that they have.
        return True

    def get_user(self, user_id: int) -> User | None:
        user = super().get_user(user_id)
        return user if user and user.is_active else None
