"""What `make lint` finds in a catalogue."""

import polib
import pytest

from zouave_site.translating import checking

HELLO = "<b>%(name)s</b> calls."


def faults(*entries, source=({"msgid": HELLO},)):
    catalogue = polib.POFile()
    catalogue.extend(polib.POEntry(**entry) for entry in entries)
    found = checking.faults(catalogue, [polib.POEntry(**message) for message in source])
    return [fault.partition(":")[0] for fault in found]


@pytest.mark.parametrize(
    ("entry", "found"),
    [
        ({"msgstr": "Es ruft <b>%(name)s</b>."}, []),
        ({"msgstr": ""}, ["missing"]),
        ({"msgstr": "<b>%(name)s</b> ruft.", "flags": ["fuzzy"]}, ["missing"]),
        ({"msgstr": "<b>%(nom)s</b> ruft."}, ["its blanks differ"]),
        ({"msgstr": "<b>%(name)s</b> ruft zu 100 %."}, ["its blanks differ"]),
        ({"msgstr": "<i>%(name)s</i> ruft."}, ["its markup differs"]),
        ({"msgstr": '<b>%(name)s</b> ruft "Zouave".'}, ["its markup differs"]),
        ({"msgid": "Gone", "msgstr": "Weg"}, ["missing", "stale, since no source has it"]),
    ],
)
def test_a_message_must_be_there_with_its_blanks_and_its_markup(entry, found):
    assert faults({"msgid": HELLO} | entry) == found


@pytest.mark.parametrize(
    ("forms", "found"),
    [
        ({0: "eine Karte", 1: "%(n)d Karten"}, []),
        ({0: "eine Karte"}, ["missing a plural form"]),
        ({0: "eine Karte", 1: "%(count)d Karten"}, ["its blanks differ"]),
    ],
)
def test_a_plural_needs_every_form(forms, found):
    cards = {"msgid": "a card", "msgid_plural": "%(n)d cards"}

    assert faults(cards | {"msgstr_plural": forms}, source=[cards]) == found
