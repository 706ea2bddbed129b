import pytest
from playwright.sync_api import expect

from games.models import Game

from .axe import faults, phone_with_axe
from .driver import PHONE, double_tap, tap_afresh

WINDOWS = [(360, 640), (390, 844), (740, 360), (1280, 720)]


def made():
    return Game.objects.values_list("seat_count", "deck_size", "pace", "glance", "snap").get()


def test_the_whole_choice_is_in_view_and_the_button_stays_put(browser, ann):
    page = browser.page(ann)
    for width, height in WINDOWS:
        page.set_viewport_size({"width": width, "height": height})
        page.goto("/games/new/")
        button = page.locator("#new-table > button")
        for control in (*page.locator(".kinds label").all(), page.get_by_label("Seats"), button):
            expect(control).to_be_in_viewport(ratio=1)
        place = button.bounding_box()

        page.get_by_label("Over days").press("ArrowUp")

        expect(page.locator("#forecast")).to_contain_text("2 bots")
        assert button.bounding_box() == place


def test_a_family_of_four_taps_twice_for_their_seats(browser, ann):
    page = browser.page(ann, "/games/new/", **PHONE)

    double_tap(page, page.get_by_role("button", name="One more"), apart=0.2)
    expect(page.get_by_label("Seats")).to_have_value("4")
    page.get_by_role("button", name="Open the table").tap()

    expect(page.locator("#invitation")).to_be_visible()
    assert made() == (4, 28, "3d", True, 5)


def test_a_game_against_bots_begins_at_once_by_keyboard(browser, ann):
    page = browser.page(ann, "/games/new/")

    page.get_by_label("Over days").press("ArrowUp")
    expect(page.get_by_role("button", name="Deal the cards")).to_be_visible()
    page.keyboard.press("Enter")

    expect(page.locator("#table")).to_have_attribute("data-status", "playing")
    assert made() == (3, 28, "30s", False, 0)


def test_the_usual_pack_follows_the_seats_and_choices_outlast_a_change_of_kind(browser, ann):
    page = browser.page(ann, "/games/new/")

    page.locator("#more summary").click()
    page.get_by_label("Seats").fill("6")
    expect(page.get_by_role("radio", name="To suit the table")).to_be_checked()
    expect(page.locator("#forecast")).to_contain_text("52 cards")
    page.get_by_label("7 days", exact=True).check()
    page.get_by_role("radio", name="28 cards about 14 turns").check()
    page.get_by_label("Against bots").check()
    expect(page.locator("#forecast")).to_have_text("5 bots · 28 cards · no deadline")
    expect(page.get_by_label("7 days", exact=True)).to_be_hidden()
    page.get_by_label("Over days").check()

    expect(page.locator("#forecast")).to_contain_text("28 cards · 7 days a turn")
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator("#invitation")).to_be_visible()
    assert made() == (6, 28, "7d", True, 5)


def test_after_back_the_page_says_what_its_choices_make(browser, ann):
    page = browser.page(ann, "/games/new/")
    page.get_by_label("Together now").check()
    page.locator("#more summary").click()
    page.get_by_label("30 seconds a turn").check()
    page.get_by_label("Seats").fill("5")
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator("#invitation")).to_be_visible()

    page.go_back()

    expect(page.get_by_label("Together now")).to_be_checked()
    expect(page.locator("#forecast")).to_have_text("52 cards · 30 seconds a turn")
    page.get_by_label("Against bots").check()
    expect(page.locator("#forecast")).to_contain_text("4 bots")


@pytest.mark.parametrize("has_script", [True, False])
def test_an_error_under_a_folded_more_is_shown_and_nothing_is_lost(browser, ann, has_script):
    page = browser.page(ann, "/games/new/", java_script_enabled=has_script, **PHONE)
    page.get_by_label("Seats").fill("3")
    page.locator("#more summary").tap()
    expect(page.get_by_role("radio", name="5 seconds")).to_be_checked()
    page.get_by_text("Together now").tap()
    expect(page.get_by_role("radio", name="No limit")).to_be_checked()
    expect(page.get_by_label("One look at each turn")).to_be_hidden()
    page.get_by_label("Bots", exact=True).fill("30")
    tap_afresh(page.locator("#more summary"))

    tap_afresh(page.get_by_role("button", name="Open the table"))

    expect(page.locator("#id_bots_error")).to_be_in_viewport()
    page.get_by_label("Bots", exact=True).fill("1")
    tap_afresh(page.get_by_role("button", name="Open the table"))
    expect(page.locator("#gathering")).to_be_visible()
    assert made() == (17, 52, "none", False, 0)


def test_the_bots_skill_is_asked_only_when_there_are_bots(browser, ann):
    page = browser.page(ann, "/games/new/?deals=3")
    skill = page.get_by_role("group", name="The bots' skill")
    expect(skill).to_be_hidden()

    page.get_by_label("Bots", exact=True).fill("1")
    expect(skill).to_be_visible()
    page.get_by_label("Bots", exact=True).fill("0")
    expect(skill).to_be_hidden()
    page.get_by_label("Against bots").check()
    expect(skill).to_be_visible()


def test_more_has_no_accessibility_fault(browser, ann):
    page = phone_with_axe(browser, ann)
    page.goto("/games/new/?listed=on")

    assert faults(page) == []
