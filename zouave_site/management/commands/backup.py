"""`zouave backup`."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from zouave_site.management.errors import explained
from zouave_site.storage import backups, deleted_accounts, last_backup, safety_copies


class Command(BaseCommand):
    help = "Copy the whole site, its keys included, to one file. The site may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a new file, or an old backup")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with explained():
            if not file.parent.is_dir() or (file.exists() and not file.is_file()):
                raise CommandError(f"Cannot write {file}: name a file in a folder that exists.")
            if safety_copies.would_expire(file.resolve()):
                raise CommandError(
                    f"The site would take {file} for a copy of its own, and delete it after "
                    f"{safety_copies.KEPT_FOR.days} days: choose another name."
                )
            backups.back_up(file.resolve())
            deleted_accounts.note()
            last_backup.note()
        self.stdout.write(f"The site is backed up in {file}.")
