"""Backing a site up, restoring it, and upgrading it. A backup is a zip of the site's keys and of
its database, which is always SQLite."""

import re
import shutil
import sqlite3
import time
import zlib
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError, connection

from zouave_site.config.data_dir import put

from . import copying, deleted_accounts, integrity, locks, safety_copies
from .schema import Schema

DRAFT = ".zouave-"
ABANDONED_AFTER = 6 * 3600  # seconds
DATABASE = "zouave.sqlite3"
KEY = re.compile(r"[a-z]+-key")


class BadBackup(Exception):
    pass


def back_up(file: Path, *, lost_keys_from: Path | None = None) -> None:
    schema = Schema()
    if schema.is_empty:
        raise CommandError(f"There is no site in {settings.DATA_DIR}: check ZOUAVE_DATA_DIR.")
    if connection.vendor != "sqlite" and schema.is_ahead:
        raise CommandError(
            "This database is a later release's, so no copy of it can be kept: "
            "leave it as it is, and restore into a new database."
        )
    if file.exists() and file.stat().st_size and not is_backup(file):
        raise CommandError(f"{file} is not a backup, and is left alone: choose another name.")
    _sweep_drafts(file.parent)
    with TemporaryDirectory(prefix=DRAFT, dir=file.parent) as folder:
        database, draft = Path(folder, DATABASE), Path(folder, "draft")
        copying.save_as(database)
        try:
            check(database)  # a bad backup must not replace a good one
        except BadBackup as error:
            raise CommandError(f"The site needs restoring from a backup: {error}.") from error
        sources = filter(None, (lost_keys_from, settings.DATA_DIR))
        keys = {key.name: key for source in sources for key in keys_in(source)}
        pack(draft, database, keys.values())
        put(draft, file)


def upgrade() -> Path | None:
    """Migrate the database. Returns the backup that was made first, if one was."""
    with locks.migrating():
        schema, backup = Schema(), None
        if schema.is_ahead:
            raise CommandError(
                "This database is a later release's: install that release, or restore a backup."
            )
        if schema.is_behind and not schema.is_empty:
            backup = safety_copies.file_for_upgrade()
            back_up(backup)
        if schema.is_behind:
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
    database, existed = unpacked / DATABASE, site_exists()
    with copying.opened(database) as alias:
        if Schema(alias).is_ahead:
            raise CommandError("That backup is a later release's: install that release first.")
    with suppress(DatabaseError):  # if it is damaged or gone, what was noted before must do
        deleted_accounts.note()
    places = {key: settings.DATA_DIR / key.name for key in keys_in(unpacked)}
    replaced = keys_in(settings.DATA_DIR)
    if connection.vendor == "sqlite":
        connection.close()
        live = places[database] = Path(connection.settings_dict["NAME"])
        replaced += [Path(f"{live}{suffix}") for suffix in ("", "-wal", "-shm")]
    # Whatever can run out of room comes before anything is replaced.
    drafts = {shutil.copyfile(new, f"{place}.new"): place for new, place in places.items()}
    kept = safety_copies.folder_for_restore()
    if connection.vendor != "sqlite":
        if not Schema().is_empty:
            back_up(kept / "site.zip", lost_keys_from=unpacked)
        copying.load_into_postgres(database)
    for file in filter(Path.exists, replaced):
        shutil.move(file, kept)
    for draft, place in drafts.items():
        put(Path(draft), place)
    integrity.remember()
    return kept if existed else None


def keys_in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.iterdir() if KEY.fullmatch(file.name))


def pack(file: Path, database: Path, keys: Iterable[Path]) -> None:
    file.touch(mode=0o600)
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(database, DATABASE)
        for key in keys:
            archive.write(key, key.name)


def is_backup(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            return DATABASE in archive.namelist()
    except BadZipFile:
        return False


def unpack(file: Path, folder: Path) -> None:
    """Take out the database and the keys, and nothing else, and check them."""
    try:
        with ZipFile(file) as archive:
            for name in {DATABASE, "secret-key", *filter(KEY.fullmatch, archive.namelist())}:
                with archive.open(name) as packed, (folder / name).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)  # which checks its CRC
    except (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error) as error:
        raise BadBackup(str(error)) from error
    except KeyError as error:
        raise BadBackup("it lacks the database or the secret key") from error
    check(folder / DATABASE)


def check(database: Path) -> None:
    try:
        with closing(sqlite3.connect(database)) as db:
            (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
            db.execute("SELECT 1 FROM django_migrations, games_game LIMIT 1")
    except sqlite3.DatabaseError as error:
        raise BadBackup(f"its database is unreadable: {error}") from error
    if verdict != "ok":
        raise BadBackup(f"its database is damaged: {verdict}")


def _sweep_drafts(folder: Path) -> None:
    # A backup that is killed outright cannot remove its copy of the database.
    for draft in folder.glob(f"{DRAFT}*"):
        if time.time() - draft.stat().st_mtime > ABANDONED_AFTER:
            shutil.rmtree(draft, ignore_errors=True)
