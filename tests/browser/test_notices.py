import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.notices import push_service
from games.notices.mail import unsubscribe_url
from tests.support.receivers import PushService
from tests.support.site import eventually
from tests.support.tables import begin
from tests.support.tweaks import push_to_loopback_only, tweaked

from .axe import faults, phone_with_axe
from .driver import PHONE, launch_whole, open_sheet, wait_until_live

# Chromium would subscribe with Google, so this one call answers with the tests' own service.
SUBSCRIBE = """
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  window.subscribedWith = applicationServerKey;
  const { endpoint, ...keys } = SUBSCRIPTION;
  return { toJSON: () => ({ endpoint, keys }) };
};
"""
SHOWN = """async () => {
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  return shown.map((notification) => [notification.title, notification.data]);
}"""


pytestmark = tweaked(push_to_loopback_only)


@pytest.fixture(scope="module")
def chromium(chromium):
    with launch_whole(chromium) as whole:
        yield whole


@pytest.fixture
def phone():
    with PushService() as service:
        yield service.phone()


def with_push(browser, user, phone, path):
    page = browser.page(user, permissions=["notifications"])
    page.add_init_script(SUBSCRIBE.replace("SUBSCRIPTION", json.dumps(phone.subscription)))
    page.goto(path)
    page.get_by_role("button", name="Turn on push").click()
    expect(page.get_by_text("Push is on for this device.")).to_be_visible()
    return page


def test_push_is_turned_on_when_offered_and_off_in_the_account(browser, phone, ann):
    page = with_push(browser, ann, phone, reverse("offer_notices"))

    expect(page.locator("#go-on")).to_be_visible()
    expect(page.locator("#not-now")).to_be_hidden()
    assert page.evaluate("subscribedWith") == push_service.public_key()
    assert ann.devices.get().endpoint == phone.subscription["endpoint"]

    page.goto(reverse("notices"))
    page.get_by_role("button", name="Turn off push").click()
    expect(page.get_by_text("Push is off on this device.")).to_be_visible()
    assert not ann.devices.exists()


def test_the_worker_shows_what_the_site_pushes_and_caches_nothing(browser, phone, ann, ben):
    page = with_push(browser, ann, phone, reverse("notices"))
    game = begin(ann, ben, pace="30s")
    [pushed] = eventually(lambda: phone.pushes)

    tools, registrations = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    eventually(lambda: page.title() and registrations)  # events come only during a call
    to = {"origin": browser.site.url, "registrationId": registrations[0]["registrationId"]}

    def deliver():
        """Chromium can lose one that comes as the worker starts, or is listed as it is shown."""
        tools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(pushed)})
        page.wait_for_timeout(500)
        return page.evaluate(SHOWN)

    just_this = [["Play has begun in your game with Ben", game.get_absolute_url()]]
    assert eventually(lambda: deliver() == just_this)
    assert page.evaluate("caches.keys()") == []


def test_a_push_leaves_the_tray_once_its_table_is_seen_or_on_signing_out(browser, phone, ann, ben):
    page = with_push(browser, ann, phone, reverse("notices"))
    tables = [begin(ann, ben).get_absolute_url() for _ in range(2)]
    show = """async (data) => {
      await (await navigator.serviceWorker.ready).showNotification("Your turn", { data });
    }"""
    for table in tables:
        page.evaluate(show, table)
    eventually(lambda: len(page.evaluate(SHOWN)) == 2)

    page.goto(tables[0])
    eventually(lambda: page.evaluate(SHOWN) == [["Your turn", tables[1]]])

    page.goto(reverse("account_logout"))
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/")
    eventually(lambda: page.evaluate(SHOWN) == [])


def test_an_iphone_is_shown_the_home_screen_steps(browser, ann):
    page = browser.page(ann, **PHONE)
    page.add_init_script("delete window.PushManager; navigator.standalone = false;")
    page.goto(reverse("offer_notices"))

    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(page.get_by_role("button", name="Turn on push")).to_be_hidden()


def test_a_reminder_can_be_shared_with_a_player_out_of_reach(browser, ann, ben):
    game = begin(ann, ben)
    page = browser.at_table(ann, game)
    page.evaluate("() => { navigator.share = async (shared) => (window.shared = shared); }")
    open_sheet(page)

    page.get_by_role("button", name="Remind Ben").click()

    assert page.evaluate("shared") == {
        "text": "Ben, our game of Zouave is waiting for you.",
        "url": browser.site.url + game.get_absolute_url(),
    }


def test_the_notices_pages_have_no_axe_violation(browser, settings, ann, ben):
    settings.SITE_URL = browser.site.url
    page = phone_with_axe(browser, ann, permissions=["notifications"])
    page.goto(begin(ann, ben).get_absolute_url())
    wait_until_live(page)
    open_sheet(page)
    assert faults(page, part="#sheet") == []
    for url in (reverse("notices"), unsubscribe_url(ann)):
        page.goto(url)
        assert faults(page) == []


def test_the_home_page_notices_that_the_browser_has_lost_its_subscription(browser, phone, ann):
    page = with_push(browser, ann, phone, reverse("notices"))
    assert ann.devices.exists()

    page.goto("/")  # Chromium itself never had it

    eventually(lambda: not ann.devices.exists())
