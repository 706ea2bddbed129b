import re

from django.conf import settings


def every_template():
    return "".join(path.read_text() for path in (settings.ASSETS / "templates").rglob("*.html"))


def test_a_script_that_is_not_a_module_is_in_strict_mode():
    """Outside it, Safari 16 hides a block's constants from its functions: WebKit bug 163209."""
    pages = every_template()
    scripts = re.findall(r"""<script(?![^>]*type="module")[^>]*{% static '(js/.+?)' %}""", pages)

    assert scripts
    for script in scripts:
        lines = (settings.ASSETS / "static" / script).read_text().splitlines()
        code = [line for line in lines if line and not line.startswith("//")]
        assert code[0] == '"use strict";', script


def test_a_form_that_htmx_posts_is_dropped_while_it_is_pending():
    forms = re.findall(r"<form[^>]*hx-post[^>]*>", every_template())

    assert forms
    assert [form for form in forms if not re.search(r'hx-sync="[^"]*:drop"', form)] == []
