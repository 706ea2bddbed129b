"""A clock that runs for a player is on their screen, and what it cost them is explained."""

from playwright.sync_api import expect

from games import lobby
from tests.support.site import eventually
from tests.support.tables import GLANCE, begin, do, open_table, read

from .driver import PHONE, wait_for, wait_until_live

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}


def scroll_to_the_bottom(page):
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(page.locator("#prompt")).not_to_be_in_viewport()


def test_a_live_game_comes_into_view_as_it_begins(browser, ann, ben):
    game = open_table(ann, pace="30s")
    page = browser.at_table(ann, game, **SMALL_PHONE)
    scroll_to_the_bottom(page)

    lobby.join(game.pk, ben)

    expect(page.locator(".clock")).to_be_in_viewport(ratio=1)


def test_a_live_turn_comes_into_view_as_it_begins(browser, ann, ben):
    game = begin(ann, ben, pace="30s")
    page = browser.at_table(ben, game, **SMALL_PHONE)
    scroll_to_the_bottom(page)

    do(game, ann, "lift", "own")

    expect(page.locator(".clock")).to_be_in_viewport(ratio=1)


def test_a_look_that_runs_out_while_its_player_has_gone_back_is_explained(browser, ann, ben):
    game = begin(ann, ben, **GLANCE)
    do(game, ann, "lift", "own")
    page = browser.page(ben, "/rules/", **PHONE)
    page.goto(game.get_absolute_url())
    page.locator("#watch").tap()
    wait_for(page, "[data-look]")

    page.go_back()
    eventually(lambda: not read(game).has_look_due)
    page.go_forward()

    wait_until_live(page)
    expect(page.locator("#setback")).to_contain_text("Your look ran out")
