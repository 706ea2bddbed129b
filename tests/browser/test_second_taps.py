"""No page takes a tap that was aimed at what stood there before."""

import time

import pytest
from playwright.sync_api import expect

from games.lobby import seating
from games.models import Dispute, Game
from games.moderation import disputes
from tests.support.tables import begin, do, open_table, read, stack

from .driver import (
    PHONE,
    double_press,
    double_tap,
    hold_scenes,
    middle,
    open_sheet,
    spot,
    touch,
    wait_for_version,
    wait_until_awake,
    wait_until_live,
)

DECK = stack("5S", "6H 7H 2D", "4C")
# Every tap, whether or not it is then dropped, and what it landed on.
NOTE_TAPS = """addEventListener("click", ({ target }) => {
  const taps = JSON.parse(sessionStorage.taps ?? "[]");
  sessionStorage.taps = JSON.stringify([...taps, target.closest("a, button, label")?.className]);
}, true)"""


def taps(page, count=2):
    page.wait_for_function(f"() => JSON.parse(sessionStorage.taps).length >= {count}")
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


@pytest.mark.parametrize(("keys", "placed"), [("1", 1), (("1", "o"), 2)])
def test_a_key_pressed_twice_places_one_card_and_two_keys_place_two(
    browser, ann, ben, keys, placed
):
    game = begin(ann, ben, deck=DECK)
    do(game, ann, "lift")
    page = browser.at_table(ann, game)

    double_press(page, keys, apart=0.25, then=lambda: wait_for_version(page, 2))

    settled(page)
    assert read(game).game.version == 1 + placed


def test_a_key_pressed_again_after_a_look_at_the_card_places_it(browser, ann, ben):
    game = begin(ann, ben, deck=DECK)
    do(game, ann, "lift")
    page = browser.at_table(ann, game)

    page.keyboard.press("1")
    wait_for_version(page, 2)
    page.wait_for_timeout(600)
    page.keyboard.press("1")

    wait_for_version(page, 3)


def test_enter_pressed_twice_does_not_skip_the_drills_answer(browser):
    page = browser.page(path="/learn/drill/")
    page.locator("#untimed").click()
    wait_until_awake(page.locator("#stand"))
    page.locator("#stand").focus()

    double_press(page, "Enter", apart=0.25, then=expect(page.locator("#go-on")).to_be_focused)

    settled(page)
    expect(page.locator("#marked")).to_be_visible()


def test_a_quick_tap_on_another_pile_places_the_next_card(browser, ann, ben):
    game = begin(ann, ben, deck=DECK)
    do(game, ann, "lift")
    page = browser.at_table(ann, game, **PHONE)
    page.evaluate("addEventListener('morphed', () => (window.drawnAt = Date.now()))")
    x, y = middle(spot(page, "own"))
    spot(page, "table:0").tap()
    wait_for_version(page, 2)

    touch(page.context.new_cdp_session(page), x, y, at=page.evaluate("drawnAt") / 1000 + 0.2)

    wait_for_version(page, 3)


def test_a_double_tap_on_zouave_asks_and_does_not_call(browser, ann, ben):
    game = begin(ann, ben, deck=DECK)
    do(game, ann, "lift", "own")
    page = phone(browser, ben, game.get_absolute_url())
    page.keyboard.press("s")
    shout, yes = page.locator("summary.zouave"), page.get_by_role("button", name="Yes, call it")
    double_tap(page, shout, apart=0.3)
    expect(yes).to_be_visible()

    page.reload()
    box, tools, at = shout.bounding_box(), page.context.new_cdp_session(page), time.time() + 0.5
    touch(tools, box["x"] + 4, box["y"] + 20, at)
    touch(tools, box["x"] - 20, box["y"] + 20, at + 0.3)  # the finger has slid onto the answer

    settled(page)
    assert taps(page, count=4)[-1] == "confirm"
    assert not read(game).position.calls
    yes.tap()
    wait_for_version(page, 3)


@pytest.fixture
def playback(browser, ann, ben):
    """Ben's page, as it plays Ann's turn over his first pack, which lifts when it is tapped."""
    game = begin(ann, ben, deck=DECK)
    do(game, ann, "lift", "table:0", "table:0", "own")
    page = browser.page(ben, **PHONE)
    page.add_init_script(NOTE_TAPS)
    hold_scenes(page)
    page.goto(game.get_absolute_url())
    expect(page.locator("#skip")).to_be_visible()
    return game, page


def test_a_double_tap_that_skips_a_playback_does_not_lift(playback):
    game, page = playback

    double_tap(page, page.locator(".lifter"), apart=0.3)

    settled(page)
    expect(page.locator("#stage")).to_be_hidden()
    assert (taps(page)[-1], read(game).game.version) == ("lifter", 4)


def test_a_second_tap_does_not_skip_the_playback_that_the_first_began(playback):
    _, page = playback
    page.locator("#skip").tap()
    open_sheet(page)
    again = page.get_by_role("button", name="See it again")  # the sheet lies over the felt

    double_tap(page, again, apart=0.3, then=expect(page.locator("#skip")).to_be_visible)

    taps(page, count=3)
    expect(page.locator("#skip")).to_be_visible()


def test_the_end_of_a_playback_holds_back_only_what_it_covered(playback):
    _, page = playback

    resting = page.evaluate("""() => {
      document.getElementById("stage").click();
      return [...document.querySelectorAll("[aria-disabled]")].map((each) => each.className);
    }""")

    assert resting == ["lifter"]


def test_the_end_of_a_playback_holds_back_what_lay_under_skip(browser, ann):
    game = begin(ann, bot_count=1, deck=DECK)
    do(game, ann, "lift")
    page = browser.page(ann, **PHONE)
    page.route_web_socket("**/ws/**", lambda route: None)  # so that the bot is not seen to move
    page.goto(game.get_absolute_url())
    spot(page, "own").tap()
    wait_until_awake(page.locator("#hurry"))
    page.evaluate("""addEventListener("uncovered", () => {
      window.noted = { resting: document.getElementById("hurry").ariaDisabled };
    })""")

    page.get_by_role("button", name="Play it again").tap()

    assert page.wait_for_function("() => window.noted").json_value() == {"resting": "true"}


def test_what_only_opens_takes_a_tap_as_soon_as_its_page_has_come(browser, ann):
    page = browser.page(ann, "/circles/new/", **PHONE)
    page.get_by_label("Name").fill("The Woolworths")
    make, opens = page.get_by_role("button", name="Make the circle"), page.locator("#qr summary")
    x, y = middle(make)

    def lay_it_under_the_finger():
        beneath = f"position: fixed; left: {x - 20}px; top: {y - 20}px"
        opens.wait_for()
        # A rule, because the socket's first redraw would take an inline style away.
        page.evaluate(f"document.styleSheets[0].insertRule('#qr summary {{ {beneath} }}')")

    double_tap(page, make, apart=0.5, then=lay_it_under_the_finger)

    expect(page.get_by_role("img", name="QR code")).to_be_visible()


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
    assert (taps(page), read(game).game.version) == (["entry game-row", "spot"], 1)


def test_a_double_tap_removes_nobody_and_cancels_nothing_unasked(browser, ann, ben, cy):
    game = open_table(ann, seats=4)
    seating.join(game.pk, ben)
    seating.join(game.pk, cy)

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
    desk.get_by_role("link", name="No, go back").click()
    expect(desk.locator("#id_reason")).to_have_value("Typed with care.")
    assert Dispute.objects.open().count() == 2

    desk.get_by_role("button", name="Rule, and go").click()
    desk.get_by_role("button", name="Void it").click()
    expect(desk.locator(".messagelist")).to_contain_text("Ruled: void")
