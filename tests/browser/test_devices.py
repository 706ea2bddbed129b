"""Televisions, tablets and iPhones, each played by a Chromium that is given the same limits."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.lobby import seating
from games.models import Game
from games.notices import push
from games.play import bots
from games.rooms import screens
from tests.support.site import session_key
from tests.support.tables import do, gather, make_user, play_rightly, read, rigged

from .driver import PHONE, wait_for_version, wait_until_live
from .test_layout import FIND_FAULTS, NAMES

TELEVISION = {"width": 1920, "height": 1080}
TABLETS = [{"width": 1024, "height": 768}, {"width": 768, "height": 1024}]
LOCK_AFTER_A_TAP = """
  addEventListener("click", () => (window.tapped = true), true);
  navigator.wakeLock.request = async () => {
    if (!window.tapped) throw new DOMException("", "NotAllowedError");
    return (window.lock = { released: false });
  };
"""
INSTALLED_APP = """
  const media = matchMedia;
  window.matchMedia = (query) => (query.includes("standalone") ? { matches: true } : media(query));
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => (window.shared = [file.name, await file.text()]);
"""

pytestmark = pytest.mark.usefixtures("chinese_font")


def without(page, feature):
    """From now on the browser does not know this word of CSS."""

    def misspell(route):
        route.fulfill(content_type="text/css", body=route.fetch().text().replace(feature, "none-"))

    page.route("**/*.css", misspell)


def show(page, game):
    screens.make_code(game.pk, game.host)
    page.goto("/screen/")
    page.locator("#id_code").fill(read(game).game.evening.code)
    page.locator("#id_code").press("Enter")
    wait_until_live(page)


def begin_an_evening(ann, seats):
    game = gather(ann, *map(make_user, NAMES[: seats - 1]))
    with rigged():
        seating.start(game.pk, ann, fill=False)
    return game


def test_a_television_with_no_subgrid_shows_the_table(browser, ann):
    tv = browser.page(viewport=TELEVISION)
    without(tv, "subgrid")

    show(tv, begin_an_evening(ann, 5))

    assert tv.evaluate(FIND_FAULTS) == ""
    assert tv.locator("#felt").bounding_box()["width"] == TELEVISION["width"]
    expect(tv.locator(".too-old")).to_be_hidden()


def test_an_older_television_says_what_to_do_over_everything_else(browser, ann):
    tv = browser.page(viewport=TELEVISION)
    without(tv, "container")

    show(tv, begin_an_evening(ann, 5))

    assert "laptop or a tablet" in tv.evaluate("document.elementFromPoint(960, 540).innerText")


@pytest.mark.parametrize("seats", [8, 17])
def test_a_tablet_shows_a_whole_verdict_and_the_whole_score(browser, monkeypatch, ann, seats):
    def expect_whole(parts):
        for size in TABLETS:
            tablet.set_viewport_size(size)
            for part in parts:
                expect(tablet.locator(part)).to_be_in_viewport(ratio=0.99)

    game, tablet = begin_an_evening(ann, seats), browser.page(calm=True, locale="de-DE")
    show(tablet, game)
    first, second, *_ = (seat.user for seat in read(game).seats)
    do(game, first, "lift", "own")
    do(game, second, "call")
    wait_for_version(tablet, 3)
    expect_whole(["#verdict", "#prompt"])

    monkeypatch.setattr(bots, "LIVE_PAUSE", timedelta())
    play_rightly(game)
    browser.site.visitor(ann).post(f"{game.get_absolute_url()}rematch/")
    play_rightly(Game.objects.get(follows=game))
    expect_whole(["#evening", ".podium figure:last-child"])


def test_an_ipad_that_is_the_table_stays_awake_from_its_first_tap(browser, ann):
    ipad = browser.page()
    ipad.add_init_script(LOCK_AFTER_A_TAP)
    show(ipad, gather(ann))
    assert ipad.evaluate("window.lock") is None

    ipad.locator("#prompt").click()

    assert ipad.evaluate("window.lock") == {"released": False}


def test_a_browser_that_shares_an_apps_sign_in_leaves_its_push_alone(browser, ann):
    safari, key = browser.page(), session_key(ann)
    safari.context.add_cookies([{"name": "sessionid", "value": key, "url": browser.site.url}])
    push.subscribe(ann, key, "http://127.0.0.1:1/app", "key", "secret")
    safari.add_init_script("window.fetch = async (url) => (window.reported = url)")

    safari.goto("/")
    safari.evaluate("navigator.serviceWorker.getRegistration()")  # answered after the page's own

    expect(safari.locator("#push-check")).to_be_attached()
    assert safari.evaluate("window.reported") is None


def test_an_installed_app_hands_a_download_to_the_share_sheet(browser, ann):
    app = browser.page(ann, **PHONE)
    app.add_init_script(INSTALLED_APP)
    app.goto("/accounts/delete/")

    app.get_by_role("link", name="download your data").tap()

    name, content = app.wait_for_function("() => window.shared").json_value()
    assert name == "zouave-my-data.json"
    assert '"Ann"' in content
