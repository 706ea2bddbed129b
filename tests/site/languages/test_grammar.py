from datetime import date

import pytest
from django.utils import translation

from games import words


@pytest.mark.parametrize(
    ("language", "day", "written"),
    [
        ("en", 1, "1 March"),
        ("fr", 1, "1er mars"),
        ("fr", 21, "21 mars"),
        ("de", 1, "1. März"),
        ("es", 2, "2 de marzo"),
    ],
)
def test_a_date_is_written_as_its_language_does(language, day, written):
    with translation.override(language):
        assert words.day_and_month(date(2031, 3, day)) == written


@pytest.mark.parametrize(
    ("last", "joined"), [("Ben", "y"), ("Isabel", "e"), ("Hilda", "e"), ("Ian", "y")]
)
def test_spanish_joins_a_list_by_the_sound_of_its_last_name(last, joined):
    with translation.override("es"):
        assert words.listed(["Ana", last]) == f"Ana {joined} {last}"
