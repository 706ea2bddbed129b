"""What is played on the felt: missed turns, a call, and the look."""

from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from games.models import Game
from games.players import preferences
from tests.support.site import eventually
from tests.support.tables import GLANCE, begin, do, read, stack
from tests.support.tweaks import LONG

from .driver import (
    PHONE,
    hold_scenes,
    open_sheet,
    see_the_look_out,
    spot,
    stop_the_clock,
    wait_for,
    wait_for_version,
)

DECK = stack("5S", "6H 7H 2D", "4C")
RECORD = """() => {
  Object.assign(window, { added: [], notes: 0, buzzes: 0 });
  new MutationObserver((changes) => {
    for (const change of changes) added.push(...[...change.addedNodes].map((n) => n.className));
  }).observe(document.body, { childList: true });
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (...at) { notes += 1; start.apply(this, at); };
  navigator.vibrate = () => { buzzes += 1; };
}"""


@pytest.fixture
def game(site, ann, ben):
    return begin(ann, ben, deck=DECK)


@pytest.fixture
def veiled(site, ann, ben):
    """Ann's second card belonged on the table."""
    game = begin(ann, ben, deck=DECK, **GLANCE)
    do(game, ann, "lift", "table:0", "own")
    return game


def test_what_was_missed_plays_at_once_survives_a_reload_and_can_be_seen_again(
    browser, game, ann, ben
):
    do(game, ann, "lift", "table:0", "table:0", "own")
    page = browser.page(ben, **PHONE)
    page.clock.install()
    hold_scenes(page)
    page.goto(game.get_absolute_url())
    expect(page.locator("#scene .felt")).to_be_in_viewport(ratio=1)

    page.reload()
    expect(page.locator("#caption")).to_contain_text("Ann ")
    page.locator("#skip").tap()
    expect(page.locator("#stage")).to_be_hidden()

    page.reload()
    expect(page.locator("#stage")).to_be_hidden()
    open_sheet(page)
    page.get_by_role("button", name="See it again").tap()
    expect(page.locator("#caption")).to_have_text("Ann lifts the six of hearts.")
    page.clock.fast_forward("02:00:00")
    expect(page.locator("#stage")).to_be_hidden()


def test_the_open_turn_can_be_played_again_and_its_grid_is_folded_away(browser, game, ann, ben):
    do(game, ann, "lift", "table:0", "own")
    page = browser.at_table(ann, game, **PHONE)
    expect(page.locator("li.placement").first).to_be_hidden()

    page.get_by_text("Look closely").tap()
    expect(page.locator("li.placement").first).to_be_visible()
    page.get_by_role("button", name="Play it again").tap()

    expect(page.locator("#caption")).to_contain_text("You place the seven of hearts")


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 2), ("reduce", 0)])
def test_a_call_shouts_lights_the_mistake_and_sends_the_forfeit(
    browser, site, game, ann, ben, motion, flights
):
    do(game, ann, "lift", "table:new")
    page = browser.at_table(ann, game, reduced_motion=motion)
    page.evaluate(RECORD)

    site.visitor(ben).act(game, 2, do="call")

    expect(page.locator("#scene .mark")).to_have_text(["✓ here", "✗ not here"])
    expect(page.locator("#caption")).to_contain_text("You take a card from each")
    assert page.evaluate("added") == ["shout call", *["flying"] * flights]


@pytest.mark.parametrize("muted", [False, True])
def test_a_call_sounds_and_buzzes_unless_muted_on_an_earlier_page(
    browser, site, game, ann, ben, muted
):
    page = browser.at_table(ann, game)
    open_sheet(page)
    page.get_by_label("Sound").set_checked(not muted)
    page.reload()
    page.evaluate(RECORD)
    page.locator("#lift").click()
    spot(page, "own").click()
    wait_for_version(page, 2)

    site.visitor(ben).act(game, 2, do="call")

    expect(page.locator("#scene .wrong")).to_be_visible()
    assert page.evaluate("[notes > 0, buzzes > 0]") == [not muted, not muted]


def test_a_look_is_played_on_the_felt_a_second_tab_joins_it_and_one_tap_calls(browser, veiled, ben):
    page = browser.page(**PHONE)
    stop_the_clock(page)
    browser.sit_down(ben, veiled, page)
    assert '"6H"' not in page.content()

    page.get_by_role("button", name="Watch").tap()

    expect(page.locator("#scene [data-place=hand] .card")).to_have_text("6")
    expect(page.locator("#skip")).to_be_hidden()
    page.clock.run_for(1500)
    expect(page.locator("#scene [data-place=hand] .card")).to_have_text("7")
    Game.objects.revise(look_began_at=F("look_began_at") - timedelta(seconds=3))
    other_tab = browser.page(**PHONE)
    stop_the_clock(other_tab)
    browser.sit_down(ben, veiled, other_tab)
    expect(other_tab.locator("#scene [data-place='table:0'] .card")).to_have_text("6")
    expect(page.locator("#call")).to_be_in_viewport(ratio=1)
    page.locator("#call").tap()
    expect(other_tab.locator("#caption")).to_contain_text("You call Ann out. The 7 belonged")


def test_a_push_that_overtakes_the_reply_to_watch_leaves_one_table(browser, veiled, ben):
    page, held = browser.at_table(ben, veiled), []
    page.route("**/look/", lambda route: held.append((route, route.fetch())))
    page.locator("#watch").click()
    expect(page.locator("#stand")).to_be_visible()

    [(route, reply)] = eventually(lambda: page.title() and held)  # asking lets the route finish
    route.fulfill(response=reply)

    expect(page.locator(".htmx-request")).to_have_count(0)
    expect(page.locator("#table")).to_have_count(1)


@pytest.mark.parametrize("focus", ["#stand", "#call", "#menu"])
def test_a_look_ends_by_itself_wherever_the_focus_is(browser, veiled, ben, focus):
    page = browser.page()
    stop_the_clock(page)
    browser.sit_down(ben, veiled, page)

    page.keyboard.press("l")
    wait_for(page, "[data-look]")
    page.locator(focus).focus()
    see_the_look_out(page)

    expect(page.locator("#lift")).to_be_visible()
    assert not read(veiled).position.calls
    expect(page.locator("#menu" if focus == "#menu" else "#lift")).to_be_focused()
    page.clock.fast_forward(10_000)  # past its answer
    expect(page.locator("#stage")).to_be_hidden()
    expect(page.locator("#no-call")).to_be_disabled()


def test_an_untimed_look_is_a_list_that_takes_the_focus(browser, veiled, ben):
    preferences.change(ben, extra_time="untimed")
    page = browser.at_table(ben, veiled)

    page.keyboard.press("l")

    expect(page.locator(".look .turn")).to_be_focused()
    expect(page.locator(".look li")).to_have_count(2)
    expect(page.locator("#stage")).to_be_hidden()


def test_without_javascript_the_look_is_a_timed_list(browser, veiled, ben):
    page = browser.page(ben, veiled.get_absolute_url(), java_script_enabled=False)

    page.get_by_role("button", name="Watch").click()

    expect(page.locator(".look")).to_contain_text(f"You have {LONG.seconds + 3} seconds.")
    expect(page.locator(".look li").last).to_be_visible()
    page.locator("#call").click()
    assert read(veiled).position.calls
