from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.management.base import CommandError
from django.urls import reverse

from zouave_site.accounts.management.base import PlayerCommand
from zouave_site.accounts.models import User


class Command(PlayerCommand):
    help = "Print a link with which a player can choose a new password, once, within three days."

    def handle_player(self, user: User, **options: Any) -> None:
        if not user.is_active:
            raise CommandError(f"{user} is suspended or deleted, and cannot sign in.")
        key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
        path = reverse("account_reset_password_from_key", kwargs=key)
        self.stdout.write(settings.SITE_URL + path)
