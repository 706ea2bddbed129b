import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.models import Circle, Message
from games.moderation.views import StatementForm
from zouave_site.accounts import typed

# ruff: noqa: RUF001 (other scripts are the point here)

AS_TYPED = [
    "بچه\u200cها",
    "👨\u200d👩\u200d👧",
    "❤\ufe0f 1\ufe0f\u20e3",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "ශ්\u200dරී",
    "น้ำ",
    "Gran\u2019s 2½ № 1™",
    "Bravo\u00a0!",
]
CLEANED = [
    ("The\x1b[2J Fam\x07ily\x00\x9b", "The[2J Family"),
    ("\u2069\u202eThe \u200b Family\u200d", "The Family"),
    ("The\r\nFamily\tof\u2028Ann", "The Family of Ann"),
]
LINES = [*((text, text) for text in AS_TYPED), *CLEANED]


@pytest.mark.parametrize(("text", "kept"), LINES)
def test_a_circles_name_and_a_message_lose_only_their_control_characters(
    client_of, called, ann, text, kept
):
    client_of(ann).post("/circles/new/", {"name": text})
    client_of(ann).post(f"/games/{called.pk}/talk/", {"text": text})

    assert (Circle.objects.get().name, Message.objects.get().text) == (kept, kept)


def test_a_statement_keeps_its_lines_and_loses_its_control_characters():
    form = StatementForm({"statement": "One\x1b.\r\n\r\n\u202eبچه\u200cها\n\x07"})

    assert form.is_valid()
    assert form.cleaned_data["statement"] == "One.\n\nبچه\u200cها"


def test_a_message_that_would_draw_nothing_is_refused_as_empty(client_of, called, ann):
    reply = client_of(ann).post(f"/games/{called.pk}/talk/", {"text": "\u200d\x07 \ufe0f\u3164"})

    assert "Write a message first." in reply.text


@given(st.text("a1é \n\x1b\u00a0\u200b\u200d\ufe0f\u20e3"))
def test_a_line_that_is_saved_again_stays_the_same(text):
    assert typed.line(typed.line(text)) == typed.line(text)
