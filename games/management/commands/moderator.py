"""`zouave moderator`."""

from typing import Any

from django.core.management.base import CommandError, CommandParser

from games.models import moderators
from zouave_site.accounts.management.base import PlayerCommand
from zouave_site.accounts.models import User


class Command(PlayerCommand):
    help = "Make a player a moderator, with what the desk needs and no more."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--revoke", action="store_true", help="make them a plain player again")

    def handle_player(self, user: User, **options: Any) -> None:
        if not options["revoke"]:
            if not user.is_active:
                raise CommandError(f"{user} is suspended or deleted, and cannot be a moderator.")
            moderators.appoint(user)
            self.stdout.write(f"{user} is a moderator.")
        elif user.is_superuser:
            raise CommandError(f"{user} is a superuser, and a superuser can always moderate.")
        else:
            moderators.dismiss(user)
            self.stdout.write(f"{user} is not a moderator any more.")
