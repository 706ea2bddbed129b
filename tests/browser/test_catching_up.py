from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.lobby import seating
from tests.support.site import eventually
from tests.support.tables import begin, do, open_table

from .driver import set_hidden, spot, wait_for, wait_for_version, wait_until_live


@pytest.fixture
def game(site, ann, ben):
    return begin(ann, ben)


class Wire:
    """Stands between a page and its socket, to cut, silence or replay it."""

    def __init__(self, page):
        self.frames = []
        self.dead = set()
        page.route_web_socket("**/ws/**", self.connect)

    def connect(self, route):
        self.route = route
        route.connect_to_server().on_message(lambda frame: self.pass_on(route, frame))

    def pass_on(self, route, frame):
        if route not in self.dead:
            self.frames.append(frame)
            route.send(frame)


@pytest.mark.restarts
def test_a_page_says_it_is_offline_and_catches_up_after_a_restart(browser, site, game, ann, ben):
    page = browser.at_table(ben, game)

    site.kill()
    expect(page.locator("#offline")).to_contain_text("Offline")
    do(game, ann, "lift", "own")
    site.start()

    wait_for_version(page, 2)
    expect(page.locator("#offline")).to_be_empty()
    expect(page).to_have_title("● Your turn · Zouave")
    browser.errors[:] = [error for error in browser.errors if "WebSocket" not in error]


@pytest.mark.parametrize("at_table", [True, False], ids=["table", "home"])
def test_a_page_from_before_an_upgrade_reloads_once(browser, game, ben, at_table):
    page, loads = browser.page(ben), []
    page.on("load", loads.append)
    page.add_init_script("""document.addEventListener("readystatechange", () => {
      if (performance.getEntriesByType("navigation")[0].type === "reload") return;
      document.querySelector("meta[name=site]").dataset.edition = "old";
    })""")

    page.goto(game.get_absolute_url() if at_table else "/")

    wait_for(page, "[data-connection=live]:has(meta[name=site]:not([data-edition=old]))")
    page.wait_for_timeout(1500)
    assert len(loads) == 2


def test_a_phone_that_wakes_to_a_dead_connection_catches_up_with_a_recap(
    browser, site, game, ann, ben
):
    page = browser.page(ben)
    page.clock.install()
    wire = Wire(page)
    page.goto(game.get_absolute_url())
    wait_until_live(page)

    set_hidden(page, True)
    wire.dead.add(wire.route)
    site.visitor(ann).act(game, 0, do="lift")
    site.visitor(ann).act(game, 1, on="own")
    page.clock.set_system_time(timezone.now() + timedelta(days=7))
    set_hidden(page, False)

    wait_for_version(page, 2)
    expect(page.locator("#recap")).to_contain_text("Ann places")


def test_a_tab_that_nobody_sits_at_has_seen_nothing(browser, site, game, ann, ben):
    page = browser.page(ben)
    page.clock.install()
    page.goto(game.get_absolute_url())
    wait_until_live(page)
    page.clock.set_system_time(timezone.now() + timedelta(minutes=5))
    site.visitor(ann).act(game, 0, do="lift")
    site.visitor(ann).act(game, 1, on="own")
    wait_for_version(page, 2)
    assert (ben.seats.get().seen_version, page.locator("#recap > *").count()) == (0, 0)

    page.mouse.move(50, 50)

    expect(page.locator("#recap")).to_contain_text("Ann places")
    assert ben.seats.get().seen_version == 2


def test_a_tap_counts_even_if_the_last_ones_reply_is_still_on_its_way(browser, game, ann):
    page, unanswered = browser.at_table(ann, game), []

    def lose_the_reply(route):
        route.fetch()
        unanswered.append(route)

    page.route("**/act/", lose_the_reply, times=1)
    page.locator("#lift").click()

    spot(page, "own").click()

    wait_for_version(page, 2)
    assert len(unanswered) == 1


def test_a_page_never_goes_back(browser, site, game, ann, ben):
    page = browser.page(ben)
    wire = Wire(page)
    page.goto(game.get_absolute_url())
    wait_until_live(page)
    site.visitor(ann).act(game, 0, do="lift")
    wait_for_version(page, 1)

    page.evaluate("document.documentElement.dataset.connection = 'unheard'")
    wire.route.send(wire.frames[0])

    wait_until_live(page)  # so the old frame has been handled
    assert page.locator("#table").get_attribute("data-version") == "1"


def test_a_stale_tap_is_explained_and_brings_the_table_up_to_date(browser, game, ann):
    page = browser.page(ann)
    page.route_web_socket("**/ws/**", lambda route: None)
    page.goto(game.get_absolute_url())
    do(game, ann, "lift")

    page.locator("#lift").click()

    expect(page.locator("#flash")).to_contain_text("already gone through")
    wait_for_version(page, 1)


def test_the_home_page_and_its_title_follow_the_turn(browser, site, game, ann, ben):
    do(game, ann, "lift")
    page = browser.page(ben, "/")
    wait_until_live(page)
    expect(page.locator(".next-step")).to_have_id("play-today")

    site.visitor(ann).act(game, 1, on="own")

    expect(page.locator("#my-turn .entry")).to_contain_text("Ann")
    expect(page).to_have_title("(1) Your turn · Zouave")


@contextmanager
def during_a_refresh(page, address, event):
    """The page has no socket, and hears of a change while its last refresh is on its way back."""
    held, announce = [], f"htmx.trigger('#table, #games', '{event}')"
    page.route_web_socket("**/ws/**", lambda route: None)
    page.goto(address)
    page.route(f"{page.url}*", lambda route: held.append((route, route.fetch())), times=1)
    page.evaluate(announce)
    [(route, stale)] = eventually(lambda: page.title() and held)  # routes run only during a call
    yield
    page.evaluate(announce)
    route.fulfill(response=stale)


def test_the_home_page_fetches_a_change_that_comes_during_a_refresh(browser, game, ann, ben):
    with during_a_refresh(page := browser.page(ben), "/", "games-changed"):
        do(game, ann, "lift", "own")

    expect(page.locator("#my-turn .entry")).to_contain_text("Ann")


def test_an_invitation_fetches_a_change_that_comes_during_a_refresh(browser, ann):
    game = open_table(ann)
    with during_a_refresh(page := browser.page(), game.get_absolute_url(), "seating-changed"):
        seating.cancel(game.pk, ann)

    expect(page.locator("#visitor")).to_contain_text("This invitation has ended.")


def test_signing_out_in_one_tab_sends_the_other_to_sign_in(browser, game, ann):
    table = browser.at_table(ann, game)
    other = table.context.new_page()
    other.goto("/accounts/")

    other.get_by_role("button", name="Sign out").click()

    expect(table.get_by_role("heading", name="Sign in")).to_be_visible()
