"""What can be wrong with a catalogue."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import polib

from .extracting import key_of

BLANK = re.compile(r"%\(\w+\)[sd]|%%|%")
# A translation goes into pages as it is, so it may have no markup of its own.
MARKUP = re.compile(r'<[^>]*>|[<>"&]')


def faults(catalogue: polib.POFile, messages: Sequence[polib.POEntry]) -> Iterator[str]:
    entries = {key_of(entry): entry for entry in catalogue}
    for message in messages:
        entry = entries.pop(key_of(message), None)
        if why := _fault(entry, message, plural_forms(catalogue)):
            yield f"{why}: {message.msgid!r}"
    yield from (f"stale, since no source has it: {entry.msgid!r}" for entry in entries.values())


def plural_forms(catalogue: polib.POFile) -> int:
    found = re.search(r"nplurals=(\d+)", catalogue.metadata.get("Plural-Forms", ""))
    return int(found[1]) if found else 2


def _fault(entry: polib.POEntry | None, message: polib.POEntry, form_count: int) -> str:
    if entry is None or entry.obsolete or not entry.translated():
        return "missing"
    if entry.msgid_plural != message.msgid_plural:
        return "stale, since its plural has changed"
    forms = list(entry.msgstr_plural.values()) if message.msgid_plural else [entry.msgstr]
    if message.msgid_plural and len(forms) != form_count:
        return "missing a plural form"
    english = [words for words in (message.msgid, message.msgid_plural) if words]
    for form in forms:
        if _blanks(form) not in map(_blanks, english):
            return "its blanks differ"
        if Counter(MARKUP.findall(form)) not in (Counter(MARKUP.findall(w)) for w in english):
            return "its markup differs"
    return ""


def _blanks(words: str) -> set[str]:
    return set(BLANK.findall(words))
