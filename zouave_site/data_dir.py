"""The folder that holds a site's database and keys."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def open_data_dir() -> Path:
    chosen = os.environ.get("ZOUAVE_DATA_DIR", "").strip()
    folder = Path(chosen or platformdirs.user_data_dir("zouave")).expanduser().absolute()
    cure = "set ZOUAVE_DATA_DIR to a folder that this user can write to"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot make {folder} ({error.strerror}): {cure}.") from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise ImproperlyConfigured(f"Cannot write to {folder}: {cure}.")
    return folder


def keep_key(file: Path, make: Callable[[], str]) -> str:
    """Read a key, making it first if this is the site's first start."""
    try:
        with FileLock(file.with_name("keys.lock"), mode=0o600):
            if not file.exists():
                draft = file.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(make())
                put(draft, file)
        key = file.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {file} ({error.strerror}): check its folder's owner and free space."
        ) from error
    if not key:
        raise ImproperlyConfigured(f"{file} is empty: put it back from a backup, or delete it.")
    return key


def put(draft: Path, file: Path) -> None:
    """Move a finished file into place, so that a power cut leaves the old one or the new."""
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.replace(file)
