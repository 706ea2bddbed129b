"""What our Jinja environment does that a stock one does not."""

import pytest
from django.template import engines


def render(source, **context):
    return engines["jinja2"].from_string(source).render(context)


def test_a_line_end_is_dropped_beside_a_tag_and_is_a_space_elsewhere():
    source = '<p id="a"\n   class="b">\n  One\n  {{ word }}\n  <b>x</b> <i>y</i>\n</p>'

    assert render(source, word="two") == '<p id="a" class="b">One two<b>x</b> <i>y</i></p>'


def test_a_wrapped_message_keeps_the_spaces_beside_its_tags():
    source = "{% trans %}\n<b>One.</b>\nTwo,\n<i>three.</i>\n{% endtrans %}"

    assert render(source) == "<b>One.</b> Two, <i>three.</i>"


@pytest.mark.parametrize(
    "source",
    [
        '{{ _("<b>%(name)s</b> 100%%", name=name) }}',
        '{{ pgettext("context", "<b>%(name)s</b> 100%%", name=name) }}',
        "{% trans %}<b>{{ name }}</b> 100%{% endtrans %}",
    ],
)
def test_a_message_is_html_and_its_blanks_are_text(source):
    assert render(source, name="<i>") == "<b>&lt;i&gt;</b> 100%"
