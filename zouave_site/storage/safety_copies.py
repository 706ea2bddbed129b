"""The copies that the site keeps of itself before an upgrade or a restore. They hold accounts that
are deleted later, so they last only as long as /about/ says."""

import re
import shutil
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from tempfile import mkdtemp

from django.conf import settings
from django.utils import timezone

KEPT_FOR = timedelta(days=30)
STAMP = "%Y%m%d-%H%M%S"  # in UTC
NAME = re.compile(r"before-upgrade-(\d{8}-\d{6})\.zip|replaced-(\d{8}-\d{6})-[a-z0-9_]{8}")


def file_for_upgrade() -> Path:
    _folder().mkdir(mode=0o700, exist_ok=True)
    return _folder() / f"before-upgrade-{timezone.now():{STAMP}}.zip"


def folder_for_restore() -> Path:
    _folder().mkdir(mode=0o700, exist_ok=True)
    return Path(mkdtemp(prefix=f"replaced-{timezone.now():{STAMP}}-", dir=_folder()))


def would_expire(file: Path) -> bool:
    """Whether a file at this resolved path would be taken for a copy, or for a part of one."""
    folder = _folder().resolve()
    return any(
        path.parent == folder and NAME.fullmatch(path.name) for path in (file, *file.parents)
    )


def expire() -> None:
    """Delete the old copies. Their age is in their names, since a move can change files' times."""
    oldest_kept = f"{timezone.now() - KEPT_FOR:{STAMP}}"
    for copy in _folder().glob("*"):
        named = NAME.fullmatch(copy.name)
        if named and (named[1] or named[2]) < oldest_kept and not copy.is_symlink():
            with suppress(FileNotFoundError):  # another server got there first
                if copy.is_dir():
                    shutil.rmtree(copy)
                else:
                    copy.unlink()


def _folder() -> Path:
    return Path(settings.DATA_DIR, "backups")
