"""The folder that holds a site's database and keys."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

MANIFEST = "manifest.json"
LAST_SERVED = "last-address"  # so that other commands print links that work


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


def remember_site(folder: Path, database: str) -> None:
    """Note what the site in this folder is made of, so that a loss is never taken for a first
    start."""
    keys = sorted(file.name for file in folder.glob("*-key"))
    draft = folder / f"{MANIFEST}.{os.getpid()}"
    draft.write_text(json.dumps({"database": database, "keys": keys}))
    put(draft, folder / MANIFEST)


def manifest(folder: Path) -> dict[str, Any]:
    """What `remember_site` noted, or nothing for a folder that has never held a site."""
    if (folder / MANIFEST).exists():
        try:
            return dict(json.loads((folder / MANIFEST).read_text()))
        except (TypeError, ValueError) as error:
            raise damaged(folder, f"{folder / MANIFEST} cannot be read") from error
    if (folder / LAST_SERVED).exists():  # release 1.1 and earlier wrote no manifest
        return {"keys": ["push-key", "secret-key"]}
    return {}


def damaged(folder: Path, how: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{how}: put it back, or run `zouave restore FILE` with a backup, or move {folder} away "
        "to start afresh."
    )


def keep_key(file: Path, make: Callable[[], str]) -> str:
    """Read a key, making it first if this is the site's first start."""
    try:
        with FileLock(file.with_name("keys.lock"), mode=0o600):
            if not file.exists() and file.name not in manifest(file.parent).get("keys", ()):
                draft = file.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(make())
                put(draft, file)
        key = file.read_text().strip() if file.exists() else ""
    except UnicodeDecodeError as error:
        raise damaged(file.parent, f"{file} is no key") from error
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {file} ({error.strerror}): check its folder's owner and free space."
        ) from error
    if not key:
        raise damaged(file.parent, f"The site's key {file} is gone")
    return key


def put(draft: Path, file: Path) -> None:
    """Move a finished file into place, so that a power cut leaves the old one or the new."""
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.replace(file)
