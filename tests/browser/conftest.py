import pytest

from games.table.publishing import publisher
from tests.support.common_site import CommonSite

from . import fonts
from .driver import Browser, launch


@pytest.fixture(scope="package")
def chromium():
    with launch(fonts.environment()) as running:
        yield running


@pytest.fixture
def chinese_font():
    fonts.require(fonts.CHINESE)


@pytest.fixture
def browser(chromium, site, monkeypatch):
    """Chromium on a real server. An error in any page's console fails the test."""
    if isinstance(site, CommonSite):  # or what a test does itself would take seconds to show
        monkeypatch.setattr(publisher, "send", site.push)
    browser = Browser(chromium, site)
    yield browser
    for context in chromium.contexts:
        context.close()
    assert browser.errors == []
