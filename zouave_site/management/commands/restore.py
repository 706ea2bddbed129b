"""`zouave restore`."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError, CommandParser

from zouave_site.cli import set_up
from zouave_site.config.data_dir import keep_key, open_data_dir
from zouave_site.management.errors import explained
from zouave_site.storage import backups, deleted_accounts, locks, safety_copies
from zouave_site.storage.schema import Schema

GOING_BACK = (
    "Games that have finished since the backup run again, with decks that their players may have "
    "seen"
)


class Command(BaseCommand):
    help = "Make this site the one in a backup, on SQLite or on PostgreSQL. Stop the server first."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--force", action="store_true", help="replace the site that is here")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        os.umask(0o077)  # it writes keys before the settings are read
        with explained(), TemporaryDirectory(prefix="zouave-restore-") as folder:
            try:
                backups.unpack(file, Path(folder))
                with secret_key_at_hand(Path(folder)):
                    set_up()
                with locks.using(alone=True):
                    if backups.site_exists() and not force:
                        raise CommandError(
                            f"There is a site here: add --force to replace it. {GOING_BACK}."
                        )
                    deleted_accounts.learn_from(file.parent)
                    kept = backups.restore(Path(folder))
                    deleted = delete_again()
            except backups.BadBackup as error:
                raise CommandError(
                    f"{file} is not a whole Zouave backup ({error}): try another."
                ) from error
            except locks.InUse:
                raise CommandError("The server is running: stop it, then restore.") from None
        self.stdout.write(f"The site is restored from {file}. {GOING_BACK}: tell your players.")
        self.stdout.write(
            f"Accounts that this folder knew to be deleted, and that are deleted again: {deleted}. "
            "Any other that was deleted since the backup has come back."
        )
        if kept:
            days = safety_copies.KEPT_FOR.days
            self.stdout.write(f"What it replaced is in {kept}, for {days} days.")


def delete_again() -> int:
    from games.players import personal_data  # models cannot be imported before `set_up`

    if deleted_accounts.brought_back():
        Schema().migrate()  # the backup may be an earlier release's, and is itself the way back
    return personal_data.delete_again()


@contextmanager
def secret_key_at_hand(unpacked: Path) -> Iterator[None]:
    """Lend the backup's key to a folder that has lost its own, or the settings would not load."""
    key = open_data_dir() / "secret-key"
    try:
        keep_key(key, make=(unpacked / key.name).read_text)
    except ImproperlyConfigured:
        shutil.copyfile(unpacked / key.name, key)
        try:
            yield
        finally:
            key.unlink()
    else:
        yield
