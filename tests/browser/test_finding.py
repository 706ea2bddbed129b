from playwright.sync_api import expect

from games.lobby import finding
from games.players import preferences

from .axe import faults, phone_with_axe
from .driver import tap_afresh, wait_until_live


def test_an_open_home_page_shows_who_waits_and_one_tap_begins_their_game(browser, ann, ben):
    preferences.change(ben, is_warmed_up=True)
    home = phone_with_axe(browser, ben, calm=True)
    home.goto("/")
    wait_until_live(home)
    expect(home.locator("#find")).to_contain_text("three deals")

    waiting = browser.at_table(ann, finding.find(ann), calm=True)
    expect(waiting.locator("#prompt")).to_have_text("Looking for an opponent")
    expect(home.locator("#find")).to_contain_text("is waiting")
    assert faults(home) == []
    tap_afresh(home.locator("#find"))

    expect(home.locator("#lift")).to_be_visible()
    expect(waiting.locator("#felt")).to_contain_text("Ben")


def test_a_newcomers_offer_of_more_time_has_a_line_to_itself(browser, ann):
    home = browser.page(ann, "/")

    offer, find = (home.locator(part).bounding_box() for part in (".ask-for-time", "#find"))
    assert offer["width"] == find["width"]
