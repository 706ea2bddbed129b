import os

import pytest

from tests.support.tweaks import deal_short_games, push_to_loopback_only

from .driver import CHROMIUM, Browser, launch


@pytest.fixture(scope="package")
def chromium():
    if not CHROMIUM:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("The browser tests need Chromium, and there is none on PATH.")
    with launch() as running:
        yield running


@pytest.fixture
def tweaks():
    return [deal_short_games, push_to_loopback_only]


@pytest.fixture
def browser(chromium, site):
    """Chromium on a real server. An error in any page's console fails the test."""
    browser = Browser(chromium, site)
    yield browser
    for context in chromium.contexts:
        context.close()
    assert browser.errors == []
