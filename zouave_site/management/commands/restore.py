from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from zouave_site.cli import set_up
from zouave_site.management.mishaps import explained
from zouave_site.storage import archive, backups, locks


class Command(BaseCommand):
    help = "Make this site the one in a backup, on SQLite or on PostgreSQL. Stop the server first."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--force", action="store_true", help="replace the site that is here")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        with explained(), TemporaryDirectory(prefix="zouave-restore-") as folder:
            try:
                archive.unpack(file, Path(folder))
                set_up()
                with locks.using(alone=True):
                    if backups.site_exists() and not force:
                        raise CommandError("There is a site here: add --force to replace it.")
                    kept = backups.restore(Path(folder))
            except archive.BadBackup as error:
                raise CommandError(
                    f"{file} is not a whole Zouave backup ({error}): try another."
                ) from error
            except locks.InUse:
                raise CommandError("The server is running: stop it, then restore.") from None
        self.stdout.write(f"The site is restored from {file}.")
        if kept:
            self.stdout.write(f"The files that it replaced are in {kept}.")
