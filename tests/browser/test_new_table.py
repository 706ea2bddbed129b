from playwright.sync_api import expect

from games.models import Game


def test_the_usual_pack_follows_the_seats_and_a_chosen_one_stays(browser, ann):
    page = browser.page(ann, "/games/new/")

    page.get_by_text("Cards, Snap and the bots' skill").click()
    page.get_by_label("Seats").fill("6")
    expect(page.get_by_label("The usual for such a table, which is 52")).to_be_checked()
    page.get_by_label("Seats").fill("2")
    page.get_by_label("28 cards: about 14 turns").check()
    page.get_by_label("30 seconds").check()

    expect(page.get_by_label("28 cards: about 14 turns, up to 7 minutes")).to_be_checked()
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator("#waiting")).to_be_visible()
    assert Game.objects.get().deck_size == 28
