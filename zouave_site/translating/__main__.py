"""Bring each language's `.po` file up to date with the source, and list what it lacks. With
`--check`, only list."""

import sys
from copy import deepcopy

import django
import polib
from babel.messages.plurals import get_plural
from django.conf import settings

from zouave_site.config.languages import LANGUAGES

from . import catalogue_of, checking, extracting

WIDTH = 100


def update(language: str, messages: list[polib.POEntry]) -> None:
    path, fresh = catalogue_of(language), polib.POFile(wrapwidth=WIDTH)
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    fresh.metadata = old.metadata or {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": str(get_plural(language.replace("-", "_"))),
    }
    fresh.header, known = old.header, {extracting.key_of(entry): entry for entry in old}
    for entry in deepcopy(messages):
        if entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys(range(checking.plural_forms(fresh)), "")
        before = known.get(extracting.key_of(entry))
        if before and before.msgid_plural == entry.msgid_plural:
            entry.msgstr, entry.msgstr_plural = before.msgstr, before.msgstr_plural
            entry.tcomment, entry.flags = before.tcomment, before.flags
        fresh.append(entry)
    path.parent.mkdir(parents=True, exist_ok=True)
    fresh.save(str(path))


def main(*options: str) -> int:
    settings.configure()
    django.setup()
    messages, faults = extracting.messages(), []
    for language, _ in LANGUAGES[1:]:
        path = catalogue_of(language)
        if "--check" not in options:
            update(language, messages)
        catalogue = polib.pofile(str(path)) if path.exists() else polib.POFile()
        faults += [f"{language}: {fault}" for fault in checking.faults(catalogue, messages)]
    print(*faults, f"{len(messages)} messages, and {len(faults)} faults.", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
