from playwright.sync_api import expect


def test_the_new_table_form_follows_the_seats_until_a_pack_is_chosen(browser, ann):
    page = browser.page(ann, "/games/new/")

    page.get_by_text("Cards, Snap and the bots' skill").click()
    page.get_by_label("Seats").fill("6")
    expect(page.get_by_label("52 cards: about 42 turns")).to_be_checked()
    page.get_by_label("40 cards").check()
    page.get_by_label("Seats").fill("3")

    expect(page.get_by_label("40 cards: about 30 turns")).to_be_checked()
