from pathlib import Path

import pytest

from tests.support.tour import players_pages

FAULTS = Path(__file__).with_name("reflow.js").read_text()
# As long as a name can be, with nowhere to break.
NAMES = ("Wolfeschlegelsteinhausen", "אברהםיצחקיעקבמשהאהרוןדוד", "欧阳司马诸葛上官" * 3)
PHONES = [(360, "200%"), (320, "100%")]

pytestmark = pytest.mark.usefixtures("chinese_font")


def faults(page):
    page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
    for width, size in PHONES:
        page.set_viewport_size({"width": width, "height": 640})
        page.evaluate("size => { document.documentElement.style.fontSize = size }", size)
        yield from (f"{size} in {width} px: {fault}" for fault in page.evaluate(FAULTS))


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_every_page_but_a_game_in_play_reads_on_a_phone_with_large_text(browser, locale):
    page, found, read = browser.page(calm=True, locale=locale), [], set()
    for name, (user, address) in players_pages(players=NAMES).items():
        browser.visit(page, user, address)
        if not page.locator("#table.in-window").count():
            while page.locator("#stage").is_visible():  # an answer, and then what was missed
                page.keyboard.press("s")
            page.locator(".shout").wait_for(state="detached")
            read.add(name)
            found += [f"{name}, {fault}" for fault in faults(page)]

    browser.errors[:] = [error for error in browser.errors if "status of 40" not in error]
    assert {"rules", "home", "waiting", "over", "circle", "new-table"} <= read
    assert not found, "\n".join(found)
