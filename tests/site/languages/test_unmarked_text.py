"""In a pseudo-language that is English in Cyrillic letters, a Latin word was never marked."""

import re
import string

import polib
import pytest
from django.utils.translation import to_locale

from games.learn import exercise
from games.learn.lessons import LESSONS
from games.models import Circle, Evening, House, Message, Statement
from tests.support.reading import Reader
from tests.support.tour import players_pages, read_as
from zouave_site.accounts import names
from zouave_site.accounts.models import User
from zouave_site.config.languages import LANGUAGES
from zouave_site.translating import extracting

CODE = "ru"  # for which Django's own messages and dates are in Cyrillic too
LETTERS = "абцдефгхийклмнопярстувшжыз"
CYRILLIC = str.maketrans(string.ascii_letters, LETTERS + LETTERS.upper())
KEPT = re.compile(r"(%\(\w+\)[sd]|<[^>]*>|&\w+;)")


def disguised(words):
    parts = KEPT.split(words)
    return "".join(part if n % 2 else part.translate(CYRILLIC) for n, part in enumerate(parts))


@pytest.fixture
def pseudo_language(settings, tmp_path):
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for entry in extracting.messages():
        change = str if "date format" in entry.comment else disguised
        if entry.msgid_plural:
            entry.msgstr_plural = {0: change(entry.msgid), 1: change(entry.msgid_plural)}
        else:
            entry.msgstr = change(entry.msgid)
        catalogue.append(entry)
    (folder := tmp_path / to_locale(CODE) / "LC_MESSAGES").mkdir(parents=True)
    catalogue.save_as_mofile(str(folder / "django.mo"))
    settings.LANGUAGES, settings.LOCALE_PATHS = [*LANGUAGES, (CODE, "Псевдо")], [tmp_path]


def latin_words(html):
    text = re.sub(r"\S+[/@]\S*", "", " ".join(Reader(html).texts))  # addresses and time zones
    return set(re.findall(r"[A-Za-zÀ-ÿ]{2,}", text))


def typed_by_people():
    columns = {
        User: ["username"],
        Message: ["text"],
        Circle: ["name"],
        Statement: ["text"],
        Evening: ["code"],
        House: ["house_rules"],
    }
    return [
        text
        for model, column in columns.items()
        for (text,) in model.objects.values_list(*column)
        if text
    ]


def test_the_reader_finds_a_word_wherever_it_is_shown():
    html = '<p title="One">Два two <code>no</code><b data-why="Three four" data-do="lift"></b></p>'

    assert latin_words(html) == {"One", "two", "Three", "four"}


def test_no_players_page_has_a_word_that_was_never_marked(db, pseudo_language):
    pages = players_pages() | {one.slug: (None, f"/learn/{one.slug}/") for one in LESSONS}
    del pages["time-zone"]  # whose names are the same everywhere
    own_names = [
        "Zouave",
        "UTC",
        *exercise.NAMES,
        *names.BOTS,
        *dict(LANGUAGES).values(),
        *typed_by_people(),
    ]
    allowed, found = latin_words(" ".join(own_names)), {}
    for name, (user, address) in pages.items():
        page = read_as(user, address, **{"Accept-Language": CODE})
        assert f'<html lang="{CODE}"' in page, name
        if unmarked := latin_words(page) - allowed:
            found[name] = sorted(unmarked)

    assert found == {}
