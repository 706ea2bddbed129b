import re

from django.conf import settings
from django.contrib.staticfiles import finders


def test_a_script_that_is_not_a_module_is_in_strict_mode():
    """Outside it, Safari 16 hides a block's constants from its functions: WebKit bug 163209."""
    pages = "".join(path.read_text() for path in (settings.ASSETS / "templates").rglob("*.html"))
    scripts = re.findall(r"""<script(?![^>]*type="module")[^>]*{% static '(js/.+?)' %}""", pages)

    assert scripts
    for script in scripts:
        with open(finders.find(script)) as source:
            code = (line.strip() for line in source if not line.startswith("//"))
            assert next(filter(None, code)) == '"use strict";', script
