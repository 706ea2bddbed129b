from tests.support.tour import set_the_scene

from .axe import faults, phone_with_axe
from .driver import DESKTOP

REFUSED = {"forbidden": 403, "not-found": 404, "shared-gone": 404}


def test_no_page_has_an_accessibility_fault_or_a_console_error(browser):
    page, found = phone_with_axe(browser), {}
    for name, (user, address) in set_the_scene().items():
        response = browser.visit(page, user, address)
        assert response.status == REFUSED.get(name, 200), name
        found[name] = faults(page, dark_on=DESKTOP)

    browser.hand_to(None, page)
    page.goto("/accounts/signup/")
    page.get_by_label("Name").fill("Bot")
    page.get_by_label("Password").fill("short")
    for name, text in (("form errors", "could pass for a bot"), ("expired form", "had expired")):
        page.get_by_label("Password").press("Enter")
        page.get_by_text(text).wait_for()
        found[name] = faults(page, dark_on=DESKTOP)
        if name == "form errors":
            page.get_by_label("Password").press_sequentially("again")
            page.context.clear_cookies()

    report = "\n".join(f"{name}: {fault}" for name, listed in found.items() for fault in listed)
    assert not report, report
    assert len([error for error in browser.errors if "status of 40" in error]) == 4
    browser.errors[:] = [error for error in browser.errors if "status of 40" not in error]
