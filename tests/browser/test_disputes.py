import re

from playwright.sync_api import expect

from tests.support.tables import begin, stack

from .driver import PHONE, spot, wait_for_version, wait_until_live


def test_from_call_to_dispute_to_overturn_to_the_cards_coming_back(browser, ann, ben, mona):
    game = begin(ann, ben, deck=stack("5S", "6H", ""))
    player, caller = browser.at_table(ann, game, **PHONE), browser.at_table(ben, game)
    first_pack = player.locator("[data-pile='first:0'] .count")
    player.locator("#lift").tap()
    spot(player, "own").tap()
    caller.locator("summary.zouave").click()
    caller.get_by_role("button", name="Yes, call it").click()
    expect(first_pack).to_have_text("14")

    player.get_by_role("link", name="Dispute the call").tap()
    player.get_by_label("A slip of the finger").check()
    player.get_by_label("Statement").fill("The cat walked over my phone.")
    player.get_by_role("button", name="Send to the moderators").tap()
    player.get_by_role("link", name="Back to the table").tap()
    wait_until_live(player)
    expect(caller.locator("#cases")).to_contain_text("Ann disputes a call")

    desk = browser.page(mona, "/")
    desk.get_by_role("link", name="Desk 1").click()
    desk.get_by_role("link", name="disputed call").first.click()
    desk.get_by_role("radio", name="Overturn").check()
    expect(desk.locator("#id_reason")).to_have_value(re.compile("The call is struck"))
    desk.locator("#id_reason").fill("Cats are beyond anyone's control.")
    desk.get_by_role("link", name="Next", exact=True).click()
    wait_for_version(desk, 2)  # stepped in place, with the reason still typed
    desk.get_by_role("button", name="Rule, and go to the next case").click()

    expect(player.locator("#cases")).to_contain_text("Cats are beyond anyone's control.")
    wait_for_version(caller, 4)
    caller.locator("#lift").click()
    expect(first_pack).to_have_text("13")
    expect(player.locator("#log")).to_contain_text("Ann hands a card back to Ben.")
