"""A stranger's way from the front page to a real card."""

import pytest
from playwright.sync_api import expect

from games.models import Run
from tests.support.tables import GLANCE, open_table, read

from .driver import PHONE, see_the_look_out, spot, tap_in_view, wait_for_version

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


def place_the_five_cards(page):
    tap_in_view(page, page.locator("#lift"))
    for version, place in enumerate(["table:0", "table:new", "side:1", "side:1", "own"], 1):
        wait_for_version(page, version)
        tap_in_view(page, spot(page, place))


@pytest.mark.main
def test_a_stranger_is_at_the_warm_up_after_one_tap_and_at_todays_deal_after_nine_more(browser):
    page = browser.page(path="/", calm=True, **SMALL_PHONE)

    tap_in_view(page, page.locator("#play-first"))

    place_the_five_cards(page)
    for button in ("#watch", "#call", "#go-on"):
        tap_in_view(page, page.locator(button))
    page.wait_for_url(f"**{Run.objects.get().game.get_absolute_url()}")
    expect(page.locator("#warm-up")).to_have_count(0)
    tap_in_view(page, page.locator("#lift"))
    expect(page.locator("#hand .seconds")).to_be_visible()


def test_the_counted_card_waits_when_its_time_is_up(browser):
    page = browser.page(calm=True, **SMALL_PHONE)
    page.clock.install()
    page.goto("/learn/warm-up/?step=5")
    expect(page.locator("#hand .seconds")).to_be_visible()

    page.clock.fast_forward(6000)

    expect(page.locator("#too-late")).to_be_in_viewport(ratio=1)
    tap_in_view(page, spot(page, "own"))
    expect(page.locator("#watch")).to_be_visible()


@pytest.mark.parametrize("javascript", [True, False])
def test_it_can_be_skipped(browser, javascript):
    page = browser.page(path="/", java_script_enabled=javascript, **SMALL_PHONE)
    page.locator("#play-first").tap()

    page.locator("#skip-warm-up").tap()

    page.wait_for_url(f"**{Run.objects.get().game.get_absolute_url()}")


def test_an_invited_friend_warms_up_misses_the_mistake_and_takes_extra_time(browser, ann, ben):
    game = open_table(ann, **GLANCE)
    page = browser.page(calm=True, **SMALL_PHONE)
    page.clock.install()
    browser.sit_down(ben, game, page)
    page.get_by_role("button", name="Take a seat").tap()
    expect(page.locator("#felt")).to_be_visible()

    tap_in_view(page, page.locator("#warm-up"))
    expect(page.locator("h1")).to_have_text("Warm-up")
    place_the_five_cards(page)
    tap_in_view(page, page.locator("#watch"))
    see_the_look_out(page)
    expect(page.locator("#answer")).to_contain_text("Missed!")
    expect(page.locator("#stage")).to_be_hidden()
    tap_in_view(page, page.locator("#extra-time"))
    expect(page.locator(".note")).to_contain_text("You have triple time")
    tap_in_view(page, page.locator("#skip-warm-up"))

    page.wait_for_url(f"**{game.get_absolute_url()}")
    expect(page.locator(".near .tag")).to_have_text("triple time")
    assert read(game).game.version == 0
