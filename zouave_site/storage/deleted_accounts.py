"""Which accounts have been deleted, so that no restore brings them back.

The list is a file, because a restore often follows the loss of the database. An account is known by
its id and the moment at which it joined: on another site, the same id is somebody else's."""

import os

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


def brought_back() -> list[int]:
    """The ids of those that the database has as if they had never been deleted."""
    noted = _noted()
    return [pk for account, pk in _accounts(deleted=False).items() if account in noted]


def _noted() -> set[str]:
    file = settings.DATA_DIR / FILE
    return set(file.read_text(errors="replace").splitlines()) if file.exists() else set()


def _accounts(*, deleted: bool) -> dict[str, int]:
    """It reads only columns that every release has had."""
    rows = get_user_model().objects.filter(deleted=deleted).values_list("pk", "date_joined")
    return {f"{pk} {joined.isoformat()}": pk for pk, joined in rows}
