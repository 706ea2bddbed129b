import pytest
from playwright.sync_api import expect

from games.players import preferences
from tests.support.tables import GLANCE, begin, do, stack

from .axe import faults, phone_with_axe
from .driver import spot, tap_in_view
from .test_layout import layout_faults

NOTE_BADGES = """navigator.setAppBadge = async (count) => { sessionStorage.badge = count }"""


@pytest.mark.main
def test_a_first_visit_is_played_through_under_the_thumb(browser, ann, ben, cy):
    preferences.change(ann, is_warmed_up=True)
    for rival, pace in ((ben, "7d"), (cy, "1d")):
        begin(ann, rival, deck=stack("5S", "2D", "AC"), pace=pace, **GLANCE)
    page = phone_with_axe(browser, ann, calm=True)
    page.add_init_script(NOTE_BADGES)
    page.goto("/games/next/")
    thumb = page.locator("#lift").bounding_box()

    def play_a_turn(turns_left):
        tap_in_view(page, page.locator("#lift"))
        tap_in_view(page, spot(page, "own"))
        expect(page.locator("#onward")).to_have_attribute("data-turns", str(turns_left))
        expect(page.locator("#onward a")).to_be_visible()
        assert page.locator("#onward a").bounding_box() == thumb
        assert page.evaluate("sessionStorage.badge") == str(turns_left)

    play_a_turn(1)
    tap_in_view(page, page.locator("#next-game"))
    expect(page.locator("#felt")).to_contain_text("Ben")
    play_a_turn(0)
    tap_in_view(page, page.locator("#tell-me"))
    tap_in_view(page, page.get_by_role("link", name="Not now"))

    expect(page.locator("#totals")).to_have_text("2 cards placed")
    assert faults(page) == []
    tap_in_view(page, page.get_by_role("button", name="Play today's deal"))
    expect(page.locator("#lift")).to_be_visible()


def test_the_way_on_stands_beside_a_turn_that_has_come_straight_back(browser, ann):
    preferences.change(ann, is_warmed_up=True)
    games = [begin(ann, bot_count=1, deck=stack("5S", "2D", "AC"), **GLANCE) for _ in range(2)]
    do(games[0], ann, "lift", "own")
    page = browser.at_table(ann, games[0], calm=True)
    page.keyboard.press("s")

    expect(page.locator("#next-game")).to_contain_text("1 game left")
    assert layout_faults(page) == []
