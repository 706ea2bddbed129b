"""When the site was last backed up. It is a file, because a backup never writes to the database."""

from datetime import UTC, datetime

from django.conf import settings


def note() -> None:
    (settings.DATA_DIR / "last-backup").touch()


def when() -> datetime | None:
    stamp = settings.DATA_DIR / "last-backup"
    return datetime.fromtimestamp(stamp.stat().st_mtime, UTC) if stamp.exists() else None
