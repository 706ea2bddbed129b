"""Which accounts have been deleted, so that no restore brings them back.

The list is a file, because a restore often follows the loss of the database. An account is known by
its id and the moment at which it joined: on another site, the same id is somebody else's."""

import os
from datetime import datetime

from django.conf import settings
from django.contrib.auth import get_user_model

FILE = "deleted-accounts"


def note() -> None:
    """Add those that the database knows of."""
    _append(sorted(_accounts(deleted=True).keys() - _noted()))


def add(pk: int, joined: datetime) -> None:
    """Add a guest, who leaves no row behind."""
    _append([_line(pk, joined)])


def brought_back() -> list[int]:
    """The ids of those that the database has as if they had never been deleted."""
    noted = _noted()
    return [pk for account, pk in _accounts(deleted=False).items() if account in noted]


def _append(accounts: list[str]) -> None:
    """Appending, two writers cannot lose each other's lines."""
    if accounts:
        with (settings.DATA_DIR / FILE).open("a") as file:
            file.write("".join(f"{account}\n" for account in accounts))
            file.flush()
            os.fsync(file.fileno())


def _noted() -> set[str]:
    file = settings.DATA_DIR / FILE
    return set(file.read_text(errors="replace").splitlines()) if file.exists() else set()


def _accounts(*, deleted: bool) -> dict[str, int]:
    """It reads only columns that every release has had."""
    rows = get_user_model().objects.filter(deleted=deleted).values_list("pk", "date_joined")
    return {_line(pk, joined): pk for pk, joined in rows}


def _line(pk: int, joined: datetime) -> str:
    return f"{pk} {joined.isoformat()}"
