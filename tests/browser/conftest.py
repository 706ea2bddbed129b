import os

import pytest

from .driver import CHROMIUM, launch


@pytest.fixture(autouse=True, scope="package")
def chromium_is_there():
    if not CHROMIUM:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("The browser tests need Chromium, and there is none on PATH.")


@pytest.fixture
def browser(site):
    """Chromium on a real server. An error in any page's console fails the test."""
    with launch(site) as running:
        yield running
        assert running.errors == []
