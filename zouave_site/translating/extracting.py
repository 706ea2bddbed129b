"""Finding every marked message in the source."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import polib
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation import templatize

CHECKOUT = Path(__file__).parents[2]
FOLDERS = ("games", "zouave_site", "templates")
LAZY = ("gettext", "ngettext", "pgettext", "npgettext")
KEYWORDS = DEFAULT_KEYWORDS | {f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in LAZY}
KEYWORDS |= {"gettext_noop": None}
JINJA = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}

Key = tuple[str | None, str]  # a context, and the English


def key_of(entry: polib.POEntry) -> Key:
    return entry.msgctxt, entry.msgid


def messages() -> list[polib.POEntry]:
    """Every message, untranslated, in the order of the files that they are first found in."""
    found: dict[Key, polib.POEntry] = {}
    for path in sorted(path for folder in FOLDERS for path in (CHECKOUT / folder).rglob("*.*")):
        for entry in _in_file(path):
            kept = found.setdefault(key_of(entry), entry)
            kept.comment = kept.comment or entry.comment
            if entry.msgid_plural != kept.msgid_plural:  # gettext would find only one of them
                raise ValueError(f"{path}: {entry.msgid!r} has another plural elsewhere.")
            place = (path.relative_to(CHECKOUT).as_posix(), "")
            if place not in kept.occurrences:
                kept.occurrences.append(place)
    return list(found.values())


def _in_file(path: Path) -> Iterator[polib.POEntry]:
    if path.suffix not in (".py", ".jinja", ".html", ".txt") or "migrations" in path.parts:
        return
    source = path.read_text()
    if path.suffix in (".html", ".txt"):  # Django turns a template into calls, among blots
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    method = "jinja2.ext:babel_extract" if path.suffix == ".jinja" else "python"
    file = BytesIO(source.encode())
    for _, words, comments, context in extract(
        method, file, KEYWORDS, ["Translators:"], JINJA, True
    ):
        english, *plural = [words] if isinstance(words, str) else words
        yield polib.POEntry(
            msgctxt=context,
            msgid=english,
            msgid_plural="".join(plural[:1]),
            comment=" ".join(comments),
        )
