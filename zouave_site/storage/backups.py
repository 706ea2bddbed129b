"""Backing a site up, restoring it, and upgrading it."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from zouave_site.data_dir import put

from . import archive, copying, locks
from .schema import Schema


def back_up(file: Path) -> None:
    schema = Schema()
    if schema.is_empty:
        raise CommandError(f"There is no site in {settings.DATA_DIR}: check ZOUAVE_DATA_DIR.")
    if connection.vendor != "sqlite" and (schema.is_behind or schema.is_ahead):
        raise CommandError(
            "This database is another release's: back it up with that release, or with pg_dump."
        )
    if file.exists() and file.stat().st_size and not archive.is_backup(file):
        raise CommandError(f"{file} is not a backup, and is left alone: choose another name.")
    with TemporaryDirectory(prefix=".zouave-", dir=file.parent) as folder:
        database, draft = Path(folder, archive.DATABASE), Path(folder, "draft")
        copying.save_as(database)
        try:
            archive.check(database)  # a bad backup must not replace a good one
        except archive.BadBackup as error:
            raise CommandError(f"The site needs restoring from a backup: {error}.") from error
        archive.pack(draft, database, archive.keys_in(settings.DATA_DIR))
        put(draft, file)


def upgrade() -> Path | None:
    """Migrate the database. Returns the backup that was made first, if one was."""
    with locks.migrating():
        schema, backup = Schema(), None
        if schema.is_ahead:
            raise CommandError(
                "This database is a later release's: install that release, or restore a backup."
            )
        if schema.is_behind and not schema.is_empty and connection.vendor == "sqlite":
            backup = _backups_folder() / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.zip"
            back_up(backup)
        schema.migrate()
    return backup


def site_exists() -> bool:
    try:
        return bool(connection.introspection.table_names())
    except DatabaseError:
        if connection.vendor != "sqlite":
            raise
        return True  # and it is damaged


def restore(unpacked: Path) -> Path | None:
    """Put an unpacked backup in the site's place. Returns where the replaced files now are."""
    database, existed = unpacked / archive.DATABASE, site_exists()
    with copying.opened(database) as alias:
        if Schema(alias).is_ahead:
            raise CommandError("That backup is a later release's: install that release first.")
    places = {key: settings.DATA_DIR / key.name for key in archive.keys_in(unpacked)}
    replaced = archive.keys_in(settings.DATA_DIR)
    if connection.vendor == "sqlite":
        connection.close()
        live = places[database] = Path(connection.settings_dict["NAME"])
        replaced += [Path(f"{live}{suffix}") for suffix in ("", "-wal", "-shm")]
    # Whatever can run out of room comes before anything is replaced.
    drafts = {shutil.copyfile(new, f"{place}.new"): place for new, place in places.items()}
    if connection.vendor != "sqlite":
        copying.load_into_postgres(database)
    kept = _set_aside(replaced)
    for draft, place in drafts.items():
        put(Path(draft), place)
    return kept if existed else None


def _set_aside(files: list[Path]) -> Path:
    name = f"replaced-{timezone.now():%Y%m%d-%H%M%S}-"
    folder = Path(mkdtemp(prefix=name, dir=_backups_folder()))
    for file in filter(Path.exists, files):
        shutil.move(file, folder)
    return folder


def _backups_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder
