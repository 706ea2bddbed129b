"""Which accounts have been deleted, so that no restore brings them back.

The list is a file, because a restore often follows the loss of the database, and it lies among the
backups, so that it is copied with them. An account is known by its id and the moment at which it
joined: on another site, the same id is somebody else's."""

import os
from collections.abc import Collection
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.contrib.auth import get_user_model

FILE = "deleted-accounts"


def note() -> None:
    """Add those that the database knows of."""
    _append(_accounts(deleted=True).keys() - _noted())


def add(pk: int, joined: datetime) -> None:
    """Add a guest, who leaves no row behind."""
    _append([_line(pk, joined)])


def learn_from(folder: Path) -> None:
    """Add those that the list in another folder has, such as a copy of a site's backups."""
    _append(_read(folder / FILE) - _noted())


def brought_back() -> list[int]:
    """The ids of those that the database has as if they had never been deleted."""
    noted = _noted()
    return [pk for account, pk in _accounts(deleted=False).items() if account in noted]


def _append(accounts: Collection[str]) -> None:
    # Appending, two writers cannot lose each other's lines.
    if accounts:
        _file().parent.mkdir(mode=0o700, exist_ok=True)
        with _file().open("a") as file:
            file.write("".join(f"{account}\n" for account in sorted(accounts)))
            file.flush()
            os.fsync(file.fileno())


def _noted() -> set[str]:
    """The accounts on the list. One that lies in the data folder itself is first moved into it."""
    if (stray := settings.DATA_DIR / FILE).exists():
        _append(_read(stray) - _read(_file()))
        stray.unlink(missing_ok=True)
    return _read(_file())


def _file() -> Path:
    return Path(settings.DATA_DIR, "backups", FILE)


def _read(file: Path) -> set[str]:
    try:
        return set(file.read_text(errors="replace").splitlines())
    except FileNotFoundError:
        return set()


def _accounts(*, deleted: bool) -> dict[str, int]:
    """Accounts' ids, by their lines. It reads only columns that every release has had."""
    rows = get_user_model().objects.filter(deleted=deleted).values_list("pk", "date_joined")
    return {_line(pk, joined): pk for pk, joined in rows}


def _line(pk: int, joined: datetime) -> str:
    return f"{pk} {joined.isoformat()}"
