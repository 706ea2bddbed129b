"""A backup's file: a zip of the site's keys and of its database, which is always SQLite."""

import re
import shutil
import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

DATABASE = "zouave.sqlite3"
KEY = re.compile(r"[a-z]+-key")


class BadBackup(Exception):
    pass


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
