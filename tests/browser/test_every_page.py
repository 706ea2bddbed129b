import pytest
from axe_playwright_python.sync_playwright import Axe

from .driver import DESKTOP, PHONE
from .tour import set_the_scene

RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def faults(page):
    found = Axe().run(page, options={"runOnly": RULES, "resultTypes": ["violations"]})
    listed = [
        f"{violation['id']} at {node['target'][0]}"
        for violation in found.response["violations"]
        for node in violation["nodes"]
    ]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        listed.append("it scrolls sideways")
    return listed


@pytest.mark.parametrize(("scheme", "device"), [("light", PHONE), ("dark", DESKTOP)])
def test_no_page_has_an_accessibility_fault_or_a_console_error(browser, scheme, device):
    tabs, found = {}, {}
    for name, (user, address) in set_the_scene().items():
        if user not in tabs:
            tabs[user] = browser.page(user, color_scheme=scheme, **device)
        response = tabs[user].goto(address)
        assert response.status == {"forbidden": 403, "not-found": 404}.get(name, 200), name
        found[name] = faults(tabs[user])

    visitor = tabs[None]
    visitor.goto("/accounts/signup/")
    visitor.get_by_label("Name").fill("Bot")
    visitor.get_by_label("Password").fill("short")
    for name, text in (("form errors", "could pass for a bot"), ("expired form", "had expired")):
        visitor.get_by_role("button", name="Sign up").click()
        visitor.get_by_text(text).wait_for()
        found[name] = faults(visitor)
        if name == "form errors":
            visitor.get_by_label("Password").fill("again")
            visitor.context.clear_cookies()

    report = "\n".join(f"{name}: {fault}" for name, listed in found.items() for fault in listed)
    assert not report, report
    assert len([error for error in browser.errors if "status of 40" in error]) == 3
    browser.errors[:] = [error for error in browser.errors if "status of 40" not in error]
