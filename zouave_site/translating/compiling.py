"""Making the files that Django reads from the `.po` files. They go in the data folder, since the
site may be installed where it cannot write."""

import hashlib
import os
from pathlib import Path

import polib
from django.conf import settings

from . import LOCALE


def compile_all() -> None:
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
