from playwright.sync_api import expect

from games.circles import members
from games.lobby import opening, seating
from tests.support.tables import begin, do, stack

from .axe import faults, phone_with_axe
from .driver import PHONE, wait_until_awake, wait_until_live


def tap(button):
    wait_until_awake(button)
    button.tap()


def test_an_open_home_page_hears_news_and_keeps_it_until_it_is_followed(browser, site, ann, ben):
    game = begin(ann, ben, deck=stack("3C", "4H", "7S"))
    do(game, ann, "lift", "own")
    page = phone_with_axe(browser, ann)
    page.goto("/")
    wait_until_live(page)
    caught = page.locator("#news").get_by_role("button", name="in your game with Ben")

    site.visitor(ben).act(game, 2, do="call")

    expect(caught).to_be_visible()
    assert faults(page) == []
    with page.expect_response(lambda reply: "unfolded" in reply.url):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tap(caught)
    expect(page.locator("#table")).to_be_visible()
    page.go_back()
    expect(page.locator("#games")).to_be_visible()
    expect(page.locator("#news")).to_be_hidden()


def test_news_is_put_away_without_javascript(browser, ann, ben):
    do(begin(ann, ben), ann, "leave")
    seating.get_up(opening.invite(ann, ben).pk, ben)
    page = browser.page(ann, "/", java_script_enabled=False)
    expect(page.get_by_text("Ben declined your invitation")).to_be_visible()

    page.get_by_role("button", name="Got it").click()

    expect(page.locator("#news")).to_be_hidden()
    assert not ann.notices.filter(kind="declined").exists()


def test_a_second_tap_during_a_slow_reply_deals_no_second_round(browser, ann, ben):
    circle = members.create(ann, "Us")
    members.join(circle, ben)
    page = browser.page(ann, circle.get_absolute_url(), **PHONE)
    wait_until_live(page)

    def lose_the_reply(route):
        """So the page stays, and the socket redraws its button."""
        route.fetch(max_redirects=0)
        route.fulfill(status=204)

    page.route("**/deal/", lose_the_reply, times=1)

    page.locator("#deal-0").evaluate("button => button.click()")
    page.locator("#deal-1").wait_for()
    # This ends the page's wait for the first reply, as its patience would.
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    tap(page.locator("#deal-1"))

    expect(page.get_by_text("Round 1 had been dealt already").first).to_be_visible()
    assert circle.games.count() == 1
