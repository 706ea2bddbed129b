"""`zouave reset-link`."""

from typing import Any

from django.core.management.base import CommandError

from zouave_site.accounts import reset_links
from zouave_site.accounts.management.base import PlayerCommand
from zouave_site.accounts.models import User


class Command(PlayerCommand):
    help = "Print a link with which a player can choose a new password, once, within three days."

    def handle_player(self, user: User, **options: Any) -> None:
        if not user.is_active:
            raise CommandError(f"{user} is suspended or deleted, and cannot sign in.")
        self.stdout.write(reset_links.make(user))
