"""`zouave add-player`."""

from typing import Any

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from zouave_site.accounts.management.base import require_site
from zouave_site.accounts.models import User


class Command(BaseCommand):
    help = "Make an account, and print a link with which its player chooses a password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        require_site()
        try:
            user = User.objects.create_user(get_adapter().clean_username(name))
        except ValidationError as error:
            raise CommandError(error.messages[0]) from error
        call_command("reset-link", "--", user.username, stdout=self.stdout)
