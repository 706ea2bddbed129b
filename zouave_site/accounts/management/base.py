"""What the commands for accounts share."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from zouave_site.accounts.models import User
from zouave_site.management.errors import explained


def require_site() -> None:
    with explained():
        if User._meta.db_table not in connection.introspection.table_names():
            raise CommandError("There is no site here yet: run `zouave serve` first.")


class PlayerCommand(BaseCommand):
    """A command that acts on one player's account."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the player's name, in any letter case")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        require_site()
        try:
            user = User.objects.get_by_natural_key(name)
        except User.DoesNotExist:
            raise CommandError(f"No player is called {name!r}. They must sign up first.") from None
        self.handle_player(user, **options)

    def handle_player(self, user: User, **options: Any) -> None:
        raise NotImplementedError
