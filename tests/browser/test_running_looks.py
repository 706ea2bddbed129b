"""One tap on Watch runs through the looks that wait, for as long as the player is there."""

import pytest
from playwright.sync_api import expect

from tests.support.tables import GLANCE, begin, read, stack
from tests.support.tweaks import tweaked

from .driver import (
    PHONE,
    WATCH_AWAITS_A_TAP,
    heard,
    listen,
    middle,
    open_sheet,
    press,
    see_the_look_out,
    set_hidden,
    stop_the_clock,
    wait_for,
    wait_until_live,
)
from .tweaks import bots_keep_every_card

# In milliseconds.
BEAT = 1_500
ANSWER = 10_000  # at most


pytestmark = tweaked(bots_keep_every_card)


class Looker:
    """Ann, with two bots' turns to watch. Her page's timers move only when they are told to."""

    def __init__(self, browser, ann, *, first_card="JC", device=PHONE):
        deck = stack("5S", "2H", first_card, "9D", size=52)
        self.game = game = begin(ann, bot_count=2, deck=deck, **GLANCE)
        browser.site.visitor(ann).act(game, 0, do="lift")
        browser.site.visitor(ann).act(game, 1, on="own")

        self.page = page = browser.page(calm=True, **device)
        self.sockets, self.asked = [], []
        page.route_web_socket("**/ws/**", self.connect)
        page.on("request", lambda sent: sent.url.endswith("/look/") and self.asked.append(sent))
        stop_the_clock(page)
        browser.sit_down(ann, game, page)
        listen(page)
        page.keyboard.press("s")  # skips what she missed
        self.wait(1000)

    def connect(self, socket):
        self.sockets.append(socket)
        socket.connect_to_server()

    def wait(self, milliseconds):
        self.page.clock.fast_forward(milliseconds)

    def watch(self):
        self.page.locator("#watch").click()
        wait_for(self.page, "[data-look]")

    def see_it_out(self):
        see_the_look_out(self.page)
        wait_for(self.page, "#table:not(:has([data-look]))")

    def reach_the_beat(self):
        self.watch()
        self.see_it_out()
        expect(self.page.locator("#pause")).to_be_visible()
        expect(self.page.locator("#watch")).to_be_hidden()

    def expect_it_to_wait_for_a_tap(self):
        self.wait(BEAT)
        expect(self.page.locator(WATCH_AWAITS_A_TAP)).to_be_visible()
        assert (len(self.asked), read(self.game).game.look_began_at) == (1, None)


@pytest.fixture
def looker(browser, ann):
    return Looker(browser, ann)


def test_one_tap_runs_through_the_looks_and_their_answers_and_stops_at_lift(browser, ann):
    looker = Looker(browser, ann, first_card="6H")
    page = looker.page
    looker.reach_the_beat()

    expect(page.locator("#scene .stamp")).to_have_text("Missed")
    looker.wait(ANSWER)
    expect(page.locator("#stage")).to_be_hidden()
    expect(page.locator("#pause")).to_be_visible()  # the beat comes after the answer
    looker.wait(BEAT)
    wait_for(page, "[data-look]")
    looker.see_it_out()

    expect(page.locator("#answer")).to_contain_text("No mistake in")
    assert [heard(page).count(answer) for answer in ("Missed!", "No mistake in")] == [1, 1]
    looker.wait(BEAT)
    expect(page.locator("#lift:not(.taken)")).to_be_visible()
    assert (len(looker.asked), read(looker.game).view.held) == (2, None)
    page.locator("#lift").tap()
    wait_for(page, ".hand.mine .card")


def test_pause_stops_the_run_and_watch_takes_it_up_again(looker):
    looker.reach_the_beat()
    looker.wait(1000)

    looker.page.locator("#pause").tap()

    looker.expect_it_to_wait_for_a_tap()
    looker.watch()
    assert len(looker.asked) == 2


def test_the_keyboard_follows_watch_and_pause_as_they_change_places(looker):
    page = looker.page
    looker.reach_the_beat()
    expect(page.locator("#pause")).to_be_focused()

    press(page.locator(":focus"), "Enter")
    expect(page.locator("#watch")).to_be_focused()
    looker.expect_it_to_wait_for_a_tap()

    press(page.locator(":focus"), "Enter")
    expect(page.locator("#stand")).to_be_focused()


def test_a_hidden_page_begins_no_look_and_nor_does_its_return(looker):
    looker.reach_the_beat()

    set_hidden(looker.page, True)
    looker.expect_it_to_wait_for_a_tap()
    set_hidden(looker.page, False)
    wait_until_live(looker.page)
    looker.expect_it_to_wait_for_a_tap()


def test_a_page_that_is_offline_begins_no_look(looker):
    looker.reach_the_beat()

    # Its socket has yet to notice.
    looker.page.evaluate("Object.defineProperty(navigator, 'onLine', { value: false }) && 0")

    looker.expect_it_to_wait_for_a_tap()


def test_a_page_whose_socket_is_down_begins_no_look(looker):
    looker.reach_the_beat()

    looker.page.route_web_socket("**/ws/**", lambda socket: None)
    looker.sockets[-1].close()
    wait_for(looker.page, "[data-connection=lost]")

    looker.expect_it_to_wait_for_a_tap()


def test_opening_the_sheet_stops_the_run(looker):
    looker.reach_the_beat()

    open_sheet(looker.page)

    looker.expect_it_to_wait_for_a_tap()


def test_a_sheet_that_was_opened_in_a_look_stays_and_no_look_begins_under_it(looker):
    looker.watch()
    open_sheet(looker.page)

    looker.see_it_out()

    expect(looker.page.locator("#sheet")).to_be_visible()
    looker.expect_it_to_wait_for_a_tap()


def test_a_sheet_beside_the_felt_does_not_stop_the_run(browser, ann):
    looker = Looker(browser, ann, device={})
    open_sheet(looker.page)
    looker.reach_the_beat()

    looker.wait(BEAT)

    wait_for(looker.page, "[data-look]")
    expect(looker.page.locator("#sheet")).to_be_visible()


@pytest.mark.parametrize("by", ["touch", "Enter", "s"])
def test_a_late_tap_on_pause_does_not_let_the_next_turn_stand(looker, by):
    page = looker.page
    looker.reach_the_beat()
    place = middle(page.locator("#pause"))
    looker.wait(BEAT)
    wait_for(page, "[data-look]")
    page.evaluate("addEventListener('submit', () => (window.sent = true), true)")

    def tap():
        return page.touchscreen.tap(*place) if by == "touch" else page.keyboard.press(by)

    looker.wait(800)
    tap()
    assert page.evaluate("window.sent") is None
    expect(page.locator("#stand:not(.taken)")).to_be_visible()

    looker.wait(800)
    tap()
    expect(page.locator("#lift")).to_be_visible()
