"""What a screen reader is given."""

import re

from playwright.sync_api import expect

from games.models import Run
from games.players import preferences
from tests.support.tables import GLANCE, begin, do, stack

from .driver import heard, listen, press, spot, wait_for, wait_for_version

DECK = stack("5S", "6H 7H 2D", "4C")
NO_TIMING = "Using a screen reader? Play with no timing"


def test_a_timed_looks_cards_are_told_as_it_begins(browser, ann, ben):
    game = begin(ann, ben, deck=DECK, **GLANCE)
    do(game, ann, "lift", "table:0", "own")
    page = browser.at_table(ben, game, calm=True)
    listen(page)

    press(page.locator("#watch"), "Enter")
    wait_for(page, "[data-look]")

    assert heard(page).startswith(
        "six of hearts on the table's 5. The table showed 5. "
        "seven of hearts on their own second pack. The table showed 6"
    )


def test_each_player_hears_their_own_part_in_a_move_as_you(browser, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "2D", "3C"))
    pages = [browser.at_table(user, game, calm=True) for user in (ann, ben)]
    for page in pages:
        listen(page)

    for user, version, spot_ in ((ann, 0, "own"), (ben, 2, "side:0")):
        browser.site.visitor(user).act(game, version, do="lift")
        browser.site.visitor(user).act(game, version + 1, on=spot_)

    for page in pages:
        wait_for_version(page, 4)
    assert "You place the two of diamonds on your own second pack." in heard(pages[0])
    assert "Ben places the three of clubs on your 2." in heard(pages[0])
    assert "Ann places the two of diamonds on their own second pack." in heard(pages[1])
    assert "You place the three of clubs on Ann's 2." in heard(pages[1])


def test_after_a_lift_the_focus_names_the_card(browser, ann, ben):
    page = browser.at_table(ann, begin(ann, ben, deck=DECK), calm=True)

    press(page.locator("#lift"), "Enter")

    expect(page.locator(":focus")).to_have_accessible_name("In your hand, the six of hearts")


def test_the_prompt_is_read_with_its_box(browser):
    """Orca reads only the name of a box that holds one paragraph."""
    page = browser.page(path="/learn/warm-up/")

    expect(page.locator("#commentary")).to_have_accessible_description(re.compile("^Shed your"))


def test_the_warm_ups_catch_is_told(browser, ann):
    preferences.change(ann, extra_time="untimed")
    page = browser.page(ann, "/learn/warm-up/?step=6&do=watch", calm=True)
    listen(page)

    press(page.locator("#call"), "Enter")
    wait_for(page, "#go-on")

    assert "The 5 belonged on the table's 4." in heard(page)


def test_a_pile_is_one_thing_to_read(browser, ann, ben):
    """With its count exposed inside it, Orca skips the pile that follows."""
    page = browser.at_table(ann, begin(ann, ben))

    expect(page.locator("#felt [role=img]:not(.chip) > :not([aria-hidden])")).to_have_count(0)


def test_the_warm_up_offers_no_timing_first_and_keeps_its_place(browser):
    page = browser.page(path="/learn/warm-up/", calm=True)
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name=NO_TIMING)).to_be_focused()
    expect(page.locator(":focus")).to_be_in_viewport(ratio=1)
    page.locator("#lift").click()
    spot(page, "table:0").click()
    wait_for_version(page, 2)

    press(page.locator("#no-timing"), "Enter")

    expect(page.locator(".note")).to_contain_text("You have no timing")
    expect(page.locator("#table")).to_have_attribute("data-version", "2")
    expect(page.locator("#no-timing")).to_have_count(0)
    page.locator("#skip-warm-up").click()
    page.locator("#lift").click()
    expect(page.locator("#held")).to_be_visible()
    expect(page.locator(".seconds")).to_have_count(0)
    assert Run.objects.get().extra_time


def test_a_first_timer_at_a_glance_table_is_offered_no_timing_first(browser, ann, ben):
    game = begin(ann, ben, **GLANCE)
    page = browser.at_table(ann, game, calm=True)

    page.keyboard.press("Tab")
    press(page.get_by_role("link", name=NO_TIMING).and_(page.locator(":focus")), "Enter")
    page.get_by_label("No timing").check()
    page.get_by_role("button", name="Save").click()

    expect(page.locator(".near .tag")).to_be_visible()
    expect(page.locator("#no-timing")).to_have_count(0)
