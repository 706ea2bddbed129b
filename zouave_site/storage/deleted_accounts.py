"""Which accounts have been deleted, so that no restore brings them back.

The list is a file, because a restore often follows the loss of the database. An account is known by
its id and the moment at which it joined: on another site, the same id is somebody else's."""

import os
from datetime import datetime

from django.conf import settings
from django.contrib.auth import get_user_model

from zouave_site.config.data_dir import put

FILE = "deleted-accounts"


def note() -> None:
    """Add those that the database knows of."""
    noted = _noted()
    if new := _accounts(deleted=True).keys() - noted:
        draft = settings.DATA_DIR / f"{FILE}.{os.getpid()}"
        draft.write_text("".join(f"{account}\n" for account in sorted(noted | new)))
        put(draft, settings.DATA_DIR / FILE)


def add(pk: int, joined: datetime) -> None:
    """Add a guest, who leaves no row behind."""
    with (settings.DATA_DIR / FILE).open("a") as file:
        file.write(f"{_line(pk, joined)}\n")


def brought_back() -> list[int]:
    """The ids of those that the database has as if they had never been deleted."""
    noted = _noted()
    found = [pk for account, pk in _accounts(deleted=False).items() if account in noted]
    # A guest joins anew on signing up, so a backup from before that has an earlier moment.
    latest = {account.partition(" ")[0]: account for account in sorted(noted)}
    guests = _accounts(deleted=False, username__startswith="#")
    return found + [pk for account, pk in guests.items() if account < latest.get(str(pk), "")]


def _noted() -> set[str]:
    file = settings.DATA_DIR / FILE
    return set(file.read_text(errors="replace").splitlines()) if file.exists() else set()


def _accounts(**conditions: object) -> dict[str, int]:
    """It reads only columns that every release has had."""
    rows = get_user_model().objects.filter(**conditions).values_list("pk", "date_joined")
    return {_line(pk, joined): pk for pk, joined in rows}


def _line(pk: int, joined: datetime) -> str:
    return f"{pk} {joined.isoformat()}"
