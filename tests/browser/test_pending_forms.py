"""A form cannot be sent again while it is pending, and can once it is not."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.tables import PASSWORD
from zouave_site.accounts.models import User

from .driver import PHONE, Browser, launch_whole, middle, touch

NEVER_SUBSCRIBE = """PushManager.prototype.subscribe = () => {
  window.tries = (window.tries ?? 0) + 1;
  return new Promise(() => {});
}"""


class SlowForm:
    """A form whose answers are held back. Playwright's own taps would wait for them."""

    def __init__(self, page, button):
        self.page, self.held = page, []
        self.tools = page.context.new_cdp_session(page)
        button.scroll_into_view_if_needed()
        self.place = middle(button)
        page.route("**/*", self.hold)

    def hold(self, route):
        if route.request.method == "POST":
            self.held.append(route)
        else:
            route.continue_()

    def tap(self):
        """Later than a double tap's second."""
        touch(self.tools, *self.place, at=time.time() + 0.7)

    def send(self):
        with self.page.expect_request(lambda request: request.method == "POST"):
            self.tap()

    def count(self):
        """How often it has been sent. Each is then answered, with nothing."""
        self.page.wait_for_timeout(500)
        for route in self.held:
            route.fulfill(status=204)
        return len(self.held)


def open_a_quiet_home_page(page):
    """With no socket it fetches nothing, so stopping it stops only the form."""
    page.route_web_socket("**/ws/**", lambda route: None)
    page.goto("/")


def play_now(page):
    return page.get_by_role("button", name="Play now")


def test_a_second_tap_on_sign_up_waits_for_the_firsts_answer(browser):
    page = browser.page(path="/accounts/signup/", **PHONE)
    page.get_by_label("Name").fill("Ann")
    page.get_by_label("Password").fill(PASSWORD)
    form = SlowForm(page, page.get_by_role("button", name="Sign up"))
    form.send()

    form.tap()

    page.wait_for_timeout(500)
    [request] = form.held
    request.continue_()
    expect(page.get_by_role("link", name="Account")).to_be_visible()
    assert User.objects.get().username == "Ann"


def test_a_form_of_the_desk_is_held_back_too(browser, root, ann):
    page = browser.page(root, f"/admin/accounts/user/{ann.pk}/change/", **PHONE)
    form = SlowForm(page, page.get_by_role("button", name="Make a reset link"))
    form.send()

    form.tap()

    assert form.count() == 1


def test_a_form_that_was_stopped_can_be_sent_again(browser, ann):
    page = browser.page(ann, **PHONE)
    open_a_quiet_home_page(page)
    form = SlowForm(page, play_now(page))
    form.send()

    form.tools.send("Page.stopLoading")
    form.tap()

    assert form.count() == 2


def test_a_browser_that_does_not_say_so_lets_it_be_sent_again_after_a_while(browser, ann):
    page = browser.page(ann, **PHONE)
    page.add_init_script("window.navigation = undefined")
    page.clock.install()
    open_a_quiet_home_page(page)
    form = SlowForm(page, play_now(page))
    form.send()
    form.tools.send("Page.stopLoading")
    expect(play_now(page)).to_have_attribute("aria-busy", "true")

    page.clock.fast_forward("15")

    expect(play_now(page)).not_to_have_attribute("aria-busy", "true")
    page.keyboard.press("Enter")
    assert form.count() == 2


@pytest.fixture
def whole_browser(chromium, site):
    """With notifications, and the back-forward cache that Playwright would turn off."""
    with launch_whole(chromium, ignore_default_args=["--disable-back-forward-cache"]) as whole:
        yield Browser(whole, site)


def test_a_page_that_back_brings_out_of_the_cache_can_send_its_form(whole_browser, ann):
    page = whole_browser.page(ann, "/accounts/portrait/", **PHONE)
    page.evaluate("addEventListener('pageshow', (show) => console.log(`kept: ${show.persisted}`))")
    save = page.get_by_role("button", name="Save")
    save.scroll_into_view_if_needed()
    place, tools = middle(save), page.context.new_cdp_session(page)
    save.tap()
    expect(page.get_by_text("Your choice is saved.")).to_be_visible()

    with page.expect_console_message(lambda line: line.text == "kept: true"):
        page.evaluate("history.back()")

    with page.expect_request(lambda request: request.method == "POST"):
        touch(tools, *place, at=time.time() + 1)


def test_push_is_turned_on_once(whole_browser, ann):
    page = whole_browser.page(ann, permissions=["notifications"])
    page.add_init_script(NEVER_SUBSCRIBE)
    page.goto("/accounts/notices/")
    turn_on = page.get_by_role("button", name="Turn on push")
    turn_on.click()
    page.wait_for_function("() => window.tries")

    page.wait_for_timeout(600)
    turn_on.click()

    page.wait_for_timeout(500)
    assert page.evaluate("tries") == 1
