"""Static files, by ServeStatic: named for their content, compressed once, and cached for good.

Safety: a plain `collectstatic` at each start would rewrite files that another server is sending."""

import hashlib
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

HASHED_NAME = r"\.[0-9a-f]{12}\.\w+$"
# The parts of the admin's and htmx's bundles that no page here loads, or only under DEBUG.
UNUSED = ["htmax-*", "htmx-4*", "ext", "select2", "gis", "htmx-2.js", "jquery.js", "xregexp.js"]


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True


def served_before(pages: Any) -> Any:
    if settings.DEBUG:  # `runserver` serves the sources themselves
        return pages
    return ServeStaticASGI(
        pages,
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=HASHED_NAME,
    )


def edition() -> str:
    """A digest that changes whenever a script or a stylesheet does."""
    return cast(str, cast(Storage, staticfiles_storage).manifest_hash)


def collect() -> None:
    """Run `collectstatic`, if a source has changed."""
    if settings.DEBUG:
        return
    stamp, sources = settings.DATA_DIR / "static.stamp", _fingerprint()
    with FileLock(settings.DATA_DIR / "static.lock"):
        if settings.STATIC_ROOT.is_dir() and stamp.exists() and stamp.read_text() == sources:
            return
        stamp.unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED)
        stamp.write_text(sources)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in finder.list(UNUSED):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
