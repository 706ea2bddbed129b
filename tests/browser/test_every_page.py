from .axe import faults, phone_with_axe
from .driver import DESKTOP
from .tour import set_the_scene


def test_no_page_has_an_accessibility_fault_or_a_console_error(browser):
    tabs, found = {}, {}
    for name, (user, address) in set_the_scene().items():
        if user not in tabs:
            tabs[user] = phone_with_axe(browser, user)
        response = tabs[user].goto(address)
        assert response.status == {"forbidden": 403, "not-found": 404}.get(name, 200), name
        found[name] = faults(tabs[user], dark_on=DESKTOP)

    visitor = tabs[None]
    visitor.goto("/accounts/signup/")
    visitor.get_by_label("Name").fill("Bot")
    visitor.get_by_label("Password").fill("short")
    for name, text in (("form errors", "could pass for a bot"), ("expired form", "had expired")):
        visitor.get_by_label("Password").press("Enter")
        visitor.get_by_text(text).wait_for()
        found[name] = faults(visitor, dark_on=DESKTOP)
        if name == "form errors":
            visitor.get_by_label("Password").fill("again")
            visitor.context.clear_cookies()

    report = "\n".join(f"{name}: {fault}" for name, listed in found.items() for fault in listed)
    assert not report, report
    assert len([error for error in browser.errors if "status of 40" in error]) == 3
    browser.errors[:] = [error for error in browser.errors if "status of 40" not in error]
