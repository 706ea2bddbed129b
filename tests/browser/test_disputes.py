import re

import pytest
from playwright.sync_api import expect

from games.models import Dispute
from games.moderation import disputes
from tests.support.tables import begin, do, stack
from zouave_site.accounts.models import User

from .driver import PHONE, open_sheet, press, spot, wait_for_version, wait_until_live


@pytest.mark.main
def test_from_call_to_dispute_to_overturn_to_the_cards_coming_back(browser, ann, ben, mona):
    game = begin(ann, ben, deck=stack("5S", "6H", ""))
    player, caller = browser.at_table(ann, game, **PHONE), browser.at_table(ben, game)
    first_pack = player.locator("[data-pile='first:0'] .count")
    player.locator("#lift").tap()
    spot(player, "own").tap()
    caller.locator("summary.zouave").click()
    caller.get_by_role("button", name="Yes, call it").click()
    expect(first_pack).to_have_text("14")

    player.keyboard.press("s")  # skips the call
    player.locator("#verdict #dispute").tap()
    player.get_by_label("A slip of the finger").check()
    player.get_by_label("Statement").fill("The cat walked over my phone.")
    player.get_by_role("button", name="Send to the moderators").tap()
    player.get_by_role("link", name="Back to the table").tap()
    wait_until_live(player)
    open_sheet(caller)
    expect(caller.locator("#recent").get_by_text("Ann disputes a call")).to_be_visible()

    desk = browser.page(mona, "/")
    desk.get_by_role("link", name="Desk 1").click()
    desk.get_by_role("link", name="disputed call").first.click()
    desk.get_by_role("radio", name="Overturn").check()
    expect(desk.locator("#id_reason")).to_have_value(re.compile("The call is struck"))
    desk.locator("#id_reason").fill("Cats are beyond anyone's control.")
    desk.get_by_role("link", name="Next", exact=True).click()
    wait_for_version(desk, 2)  # stepped in place, with the reason still typed
    desk.get_by_role("button", name="Rule, and go to the next case").click()

    open_sheet(player)
    expect(player.locator("#recent").get_by_text("Cats are beyond anyone's")).to_be_visible()
    wait_for_version(caller, 4)
    caller.locator("#lift").click()
    expect(first_pack).to_have_text("13")
    expect(player.locator("#recent")).to_contain_text("Ann hands a card back to Ben.")


@pytest.fixture
def desk(browser, ann, ben, mona):
    """A case on a phone, with a suspension filled in."""
    game = begin(ann, ben, deck=stack("5S", "6H", ""))
    do(game, ann, "lift", "own")
    do(game, ben, "call")
    case = disputes.dispute_call(game.pk, 0, ann, "slip", "Oops.")
    page = browser.page(mona, f"/admin/games/dispute/{case.pk}/change/", **PHONE)
    press(page.get_by_text("Sanctions"), "Enter")
    expect(page.get_by_label("Why")).to_be_hidden()
    press(page.get_by_label("Suspend Ben"), "Space")
    page.get_by_label("Why").fill("Abuse.")
    return page


def done_so_far():
    return Dispute.objects.get().ruling, not User.objects.get(username="Ben").is_active


def test_enter_on_a_ruling_gives_it_with_its_sanction(desk):
    press(desk.get_by_role("radio", name="Overturn"), "Space")
    desk.keyboard.press("Enter")

    expect(desk.locator(".messagelist")).to_contain_text("Ruled: overturn")
    assert done_so_far() == ("overturn", True)


def test_going_back_from_a_void_keeps_the_sanction(desk):
    press(desk.get_by_role("radio", name="Void"), "Space")
    for go_back in (desk.go_back, lambda: press(desk.get_by_text("No, go back"), "Enter")):
        press(desk.get_by_role("button", name="Rule, and go"), "Enter")
        expect(desk.locator(".question")).to_contain_text("Suspend Ben: Abuse.")
        go_back()
        expect(desk.get_by_label("Suspend Ben")).to_be_checked()
        expect(desk.get_by_label("Why")).to_have_value("Abuse.")
    assert done_so_far() == ("", False)

    press(desk.get_by_role("button", name="Rule, and go"), "Enter")
    press(desk.get_by_role("button", name="Void it"), "Enter")

    expect(desk.locator(".messagelist")).to_contain_text("Ben is suspended.")
    assert done_so_far() == ("void", True)


def test_a_refusal_is_in_view_and_a_reload_sends_nothing(desk):
    press(desk.get_by_role("radio", name="Void"), "Space")
    desk.keyboard.press("Enter")
    press(desk.get_by_text("No, go back"), "Enter")
    desk.get_by_label("Why").fill("")
    press(desk.get_by_role("button", name="Rule, and go"), "Enter")

    expect(desk.get_by_text("A sanction needs a reason.")).to_be_in_viewport(ratio=1)
    assert desk.reload().request.method == "GET"
    expect(desk.get_by_label("Suspend Ben")).to_be_checked()
    assert done_so_far() == ("", False)


def test_on_a_phone_the_queue_fits_and_a_case_has_its_replay_above_its_ruling(
    browser, ann, ben, mona
):
    game = begin(ann, ben, deck=stack("5S", "6H", ""))
    do(game, ann, "lift", "own")
    do(game, ben, "call")
    disputes.dispute_call(game.pk, 0, ann, "slip", "Oops.")

    desk = browser.page(mona, "/admin/games/dispute/", **PHONE)
    for part in ("html", ".results"):
        assert desk.locator(part).evaluate("part => part.scrollWidth <= part.clientWidth")
    expect(desk.locator(".field-ground")).to_be_in_viewport(ratio=1)
    desk.locator("#result_list tbody a").tap()

    tops = [desk.locator(part).bounding_box()["y"] for part in ("#replay", "#ruling", "#records")]
    assert tops == sorted(tops)
