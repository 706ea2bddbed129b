"""The translations, which need no gettext program. They are compiled as a server starts. This
package's modules are for developers, by way of `make translations` and `make lint`."""

import hashlib
import os
from pathlib import Path

import polib
from django.conf import settings
from django.utils.translation import to_locale

LOCALE = Path(__file__).parents[1] / "locale"


def catalogue_of(language: str) -> Path:
    return LOCALE / to_locale(language) / "LC_MESSAGES" / "django.po"


def compile_all() -> None:
    """Make the files that Django reads from the `.po` files. They go in the data folder, since the
    site may be installed where it cannot write."""
    [folder] = settings.LOCALE_PATHS
    for source in LOCALE.glob("*/LC_MESSAGES/django.po"):
        compiled = Path(folder, source.relative_to(LOCALE)).with_suffix(".mo")
        made_from, digest = compiled.with_suffix(".sha256"), hashlib.sha256(source.read_bytes())
        if compiled.exists() and made_from.exists() and made_from.read_text() == digest.hexdigest():
            continue
        compiled.parent.mkdir(parents=True, exist_ok=True)
        draft = compiled.with_suffix(f".{os.getpid()}")  # another server may be reading it
        polib.pofile(str(source)).save_as_mofile(str(draft))
        draft.replace(compiled)
        made_from.write_text(digest.hexdigest())
