"""No page takes a tap that was aimed at what stood there before."""

import pytest
from playwright.sync_api import expect

from games import lobby
from games.models import Dispute, Game
from games.moderation import disputes
from tests.support.tables import begin, do, open_table, read, stack

from .driver import PHONE, double_tap, middle, spot, touch, wait_for_version, wait_until_live

DECK = stack("5S", "6H 7H 2D", "4C")
# Every tap, whether or not it is then dropped, and what it landed on.
NOTE_TAPS = """addEventListener("click", ({ target }) => {
  const taps = JSON.parse(sessionStorage.taps ?? "[]");
  sessionStorage.taps = JSON.stringify([...taps, target.closest("a, button")?.className]);
}, true)"""


def taps(page):
    page.wait_for_function("JSON.parse(sessionStorage.taps).length > 1")
    return page.evaluate("JSON.parse(sessionStorage.taps)")


def phone(browser, user, path):
    page = browser.page(user, **PHONE)
    page.add_init_script(NOTE_TAPS)
    page.goto(path)
    return page


def settled(page):
    """Whatever the taps have asked of the site has been answered."""
    page.wait_for_timeout(300)
    expect(page.locator(".htmx-request")).to_have_count(0)


@pytest.mark.parametrize(("apart", "busy"), [(0.5, 0), (0.15, 700)], ids=["slow taps", "busy"])
def test_two_taps_on_a_pile_place_one_card(browser, ann, ben, apart, busy):
    game = begin(ann, ben, deck=DECK)
    do(game, ann, "lift")
    page = phone(browser, ann, game.get_absolute_url())
    wait_until_live(page)

    def redraw():
        wait_for_version(page, 2)
        page.evaluate(f"for (const until = Date.now() + {busy}; Date.now() < until; );")

    double_tap(page, spot(page, "table:0"), apart=apart, then=redraw)

    settled(page)
    assert (taps(page), read(game).game.version) == (["spot", "spot"], 2)


def test_a_second_tap_as_a_slow_reply_is_drawn_places_no_card(browser, ann, ben):
    game, held = begin(ann, ben, deck=DECK), []
    do(game, ann, "lift")
    page = phone(browser, ann, game.get_absolute_url())
    page.route("**/act/", lambda route: held.append(route), times=1)
    page.evaluate("addEventListener('morphed', () => (window.drawnAt = Date.now()))")
    x, y = middle(spot(page, "table:0"))
    spot(page, "table:0").tap()
    page.wait_for_timeout(900)
    held[0].continue_()
    wait_for_version(page, 2)

    touch(page.context.new_cdp_session(page), x, y, at=page.evaluate("drawnAt") / 1000 + 0.1)

    settled(page)
    assert (taps(page), read(game).game.version) == (["spot", "spot"], 2)


def test_a_double_tap_on_the_home_page_plays_no_card(browser, ann, ben):
    game = begin(ann, ben, deck=DECK)
    do(game, ann, "lift")
    table = phone(browser, ann, game.get_absolute_url())
    x, y = middle(spot(table, "table:0"))
    page = phone(browser, ann, "/")
    entry = page.locator("#my-turn .entry")
    beneath = f"position: fixed; left: {x - 20}px; top: {y - 20}px; width: 40px; height: 40px"
    page.route_web_socket("**/ws/**", lambda route: None)
    wait_until_live(page)
    settled(page)
    entry.evaluate(f"entry => entry.style.cssText = '{beneath}; padding: 0; overflow: hidden'")

    double_tap(page, entry, apart=0.3, then=lambda: wait_for_version(page, 1))

    settled(page)
    assert (taps(page), read(game).game.version) == (["entry", "spot"], 1)


def test_a_double_tap_removes_nobody_and_cancels_nothing_unasked(browser, ann, ben, cy):
    game = open_table(ann, seats=4)
    lobby.join(game.pk, ben)
    lobby.join(game.pk, cy)

    for name, question in (
        ("Remove Ben", "Remove Ben?"),
        ("Cancel the table", "Cancel the table?"),
    ):
        page = phone(browser, ann, game.get_absolute_url())
        asks = expect(page.get_by_role("heading", name=question)).to_be_visible
        double_tap(page, page.get_by_role("button", name=name), apart=0.3, then=asks)
        settled(page)
        assert read(game).names == ["Ann", "Ben", "Cy"]

    page.get_by_role("button", name="Cancel the table").tap()
    expect(page.get_by_text("Your table is called off.")).to_be_visible()


def test_a_double_tap_opens_a_table_and_leaves_it_open(browser, ann):
    page = phone(browser, ann, "/games/new/")
    opened = expect(page.locator("#invitation")).to_be_visible

    double_tap(page, page.get_by_role("button", name="Open the table"), apart=0.3, then=opened)

    settled(page)
    assert [game.status for game in Game.objects.all()] == ["waiting"]


@pytest.fixture
def desk(browser, ann, ben, mona):
    """The first of two cases."""
    for _ in range(2):
        game = begin(ann, ben, deck=DECK)
        do(game, ann, "lift", "own")
        do(game, ben, "call")
        disputes.dispute_call(game.pk, 0, ann, "slip", "Oops.")
    return browser.page(mona, f"/admin/games/dispute/{Dispute.objects.first().pk}/change/")


def test_a_double_click_rules_once(desk):
    desk.get_by_role("button", name="Rule, and go").dblclick(delay=20)

    expect(desk.locator(".messagelist")).to_contain_text("Ruled: uphold")
    expect(desk.locator(".errorlist")).to_have_count(0)
    assert Dispute.objects.open().count() == 1


def test_an_arrow_steps_the_replay_and_not_the_ruling_and_a_void_asks_first(desk):
    desk.get_by_role("radio", name="Overturn").click()
    desk.keyboard.press("ArrowRight")
    wait_for_version(desk, 2)
    expect(desk.get_by_role("radio", name="Overturn")).to_be_checked()

    desk.get_by_role("radio", name="Void").click()
    desk.locator("#id_reason").fill("Typed with care.")
    desk.get_by_role("button", name="Rule, and go").click()
    desk.get_by_role("button", name="No, go back").click()
    expect(desk.locator("#id_reason")).to_have_value("Typed with care.")
    assert Dispute.objects.open().count() == 2

    desk.get_by_role("button", name="Rule, and go").click()
    desk.get_by_role("button", name="Void it").click()
    expect(desk.locator(".messagelist")).to_contain_text("Ruled: void")
