"""What stands round a waiting table follows it, with no reload."""

from playwright.sync_api import expect

from games.lobby import seating
from tests.support.tables import open_table

from .driver import PHONE


def test_a_visitors_form_keeps_its_typing_and_goes_with_the_invitation(browser, site, ann, ben):
    game = open_table(ann, seats=3)
    page = browser.at_table(None, game, **PHONE)
    page.get_by_label("Name").fill("De")

    with page.expect_response(f"**{game.get_absolute_url()}"):
        site.visitor(ben).post(f"/games/{game.pk}/join/")
    expect(page.locator("#this-table")).to_contain_text("Ben")
    page.keyboard.type("e")
    expect(page.get_by_label("Name")).to_have_value("Dee")

    site.visitor(ann).post(f"/games/{game.pk}/cancel/")
    expect(page.locator("#visitor")).to_contain_text("This invitation has ended.")
    expect(page.get_by_label("Name")).to_have_count(0)


def test_a_guest_who_is_removed_loses_the_talk(browser, site, ann, ben):
    game = open_table(ann, seats=3)
    seating.join(game.pk, ben)
    page = browser.at_table(ben, game, **PHONE)
    expect(page.locator("#talk")).to_be_visible()

    site.visitor(ann).post(f"/games/{game.pk}/seats/{ben.seats.get().pk}/remove/")

    expect(page.locator("#removed")).to_be_visible()
    expect(page.locator("#talk")).to_have_count(0)
