"""The sheet behind the table's one button."""

import pytest
from playwright.sync_api import expect

from games.lobby import seating
from tests.support.tables import begin, do, open_table, play_rightly, read, stack

from .driver import DESKTOP, PHONE, open_sheet, press, set_hidden, wait_for, wait_for_version


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "laptop"])
def test_it_opens_and_closes_by_its_button_and_by_escape(browser, ann, ben, device):
    page = browser.at_table(ann, begin(ann, ben), **device)
    menu, sheet = page.get_by_role("button", name="More", exact=True), page.locator("#sheet")
    expect(sheet).to_be_hidden()

    menu.click()
    expect(sheet).to_be_visible()
    expect(menu).to_have_attribute("aria-expanded", "true")
    press(menu, "Enter")
    expect(sheet).to_be_hidden()
    expect(menu).to_be_focused()

    open_sheet(page)
    page.keyboard.press("Tab")
    expect(sheet.locator(":focus")).to_be_visible()
    page.keyboard.press("Escape")
    expect(sheet).to_be_hidden()
    expect(menu).to_have_attribute("aria-expanded", "false")
    expect(menu).to_be_focused()


def test_on_a_phone_it_gives_way_to_a_live_turn_and_keeps_no_focus(browser, ann, ben):
    game = begin(ann, ben, pace="30s")
    page = browser.at_table(ben, game, **PHONE)
    open_sheet(page)
    page.get_by_label("Sound").focus()

    do(game, ann, "lift")
    wait_for_version(page, 1)
    expect(page.locator("#sheet")).to_be_visible()
    do(game, ann, "own")

    expect(page.locator("#sheet")).to_be_hidden()
    expect(page.locator("#menu")).to_be_focused()


def test_a_live_turn_does_not_take_it_from_a_player_who_is_typing(browser, ann, ben):
    game = begin(ann, ben, pace="30s")
    page = browser.at_table(ben, game, **PHONE)
    open_sheet(page)
    page.get_by_label("Your message").fill("Hel")

    do(game, ann, "lift", "own")
    wait_for(page, ".my-turn")
    page.keyboard.type("lo")

    expect(page.get_by_label("Your message")).to_have_value("Hello")
    expect(page.locator(".clock")).to_be_in_viewport(ratio=1)


def test_nor_does_the_deal_so_that_their_next_letters_play_no_card(browser, ann, ben, cy):
    game = open_table(ann, seats=3)
    seating.join(game.pk, ben)
    page = browser.at_table(ann, game, **PHONE)
    page.get_by_label("Your message").fill("Hel")

    seating.join(game.pk, cy)
    wait_for(page, "#felt")
    expect(page.locator("#sheet")).to_be_visible()
    page.keyboard.type("lo")

    expect(page.get_by_label("Your message")).to_have_value("Hello")
    assert read(game).game.version == 0


def test_on_a_laptop_it_stays_beside_the_felt_through_a_live_turn(browser, ann, ben):
    game = begin(ann, ben, pace="30s")
    page = browser.at_table(ben, game)
    open_sheet(page)

    do(game, ann, "lift", "own")
    page.locator("#lift").click()
    wait_for_version(page, 3)

    expect(page.locator("#recent").get_by_text("Ann places").first).to_be_visible()
    felt, sheet = (page.locator(part).bounding_box() for part in ("#felt", "#sheet"))
    assert felt["x"] + felt["width"] <= sheet["x"] + 1


def test_a_link_in_its_log_keeps_the_focus_as_the_log_grows(browser, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "6H", "2D"))
    do(game, ann, "lift", "own")
    do(game, ben, "call")
    page = browser.at_table(ann, game)
    open_sheet(page)
    dispute = page.locator("#recent").get_by_role("link", name="Dispute")
    dispute.focus()

    do(game, ben, "lift", "own")

    expect(page.locator("#recent")).to_contain_text("Ben places")
    expect(dispute).to_be_focused()


def test_an_address_can_open_the_replays(browser, ann, ben):
    game = begin(ann, ben)
    play_rightly(game, until=lambda table: table.game.version > 4)

    page = browser.page(ann, f"/games/{game.pk}/replay/#sheet", **PHONE)

    expect(page.get_by_role("link", name="Back to the table")).to_be_in_viewport(ratio=1)
    page.locator("#next").tap()
    expect(page.locator("#sheet")).to_be_hidden()


def test_a_note_stays_until_it_has_been_in_view_long_enough_to_read(browser, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "6H 7H 2D", "4C"))
    page = browser.page(ben)
    page.clock.install(time=0)
    page.clock.pause_at(600)
    page.goto(f"/accounts/extra-time/?next={game.get_absolute_url()}")
    page.get_by_role("button", name="Save").click()
    wait_for(page, "html[data-connection=live]")

    def notes_after(version, **action):
        page.clock.run_for(5000)
        browser.site.visitor(ann).act(game, version, **action)
        wait_for_version(page, version + 1)
        return page.locator(".notes .note").count()

    assert notes_after(0, do="lift") == 1
    set_hidden(page, True)
    assert notes_after(1, on="table:0") == 1
    set_hidden(page, False)
    assert notes_after(2, on="table:0") == 0
