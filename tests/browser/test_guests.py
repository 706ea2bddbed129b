from playwright.sync_api import expect

from games.models import Run
from tests.support.tables import PASSWORD

from .driver import PHONE, tap_afresh, wait_until_live


def test_a_guest_signs_up_and_a_table_that_is_open_shows_their_name(browser):
    table = browser.page(path="/today/", calm=True, **PHONE)
    table.locator(".next-steps button").first.tap()
    table.wait_for_url(lambda url: "/today/" not in url)
    run = Run.objects.get()
    table.goto(run.game.get_absolute_url())
    wait_until_live(table)

    page = table.context.new_page()
    page.goto("/")
    expect(page.locator("#guest")).to_contain_text("this browser alone")
    tap_afresh(page.get_by_role("link", name="Sign up to keep them"))
    page.get_by_label("Name").fill("Gus Hall")
    page.get_by_label("Password").fill(PASSWORD)
    tap_afresh(page.get_by_role("button", name="Sign up"))

    expect(page.get_by_role("link", name="New circle")).to_be_visible()
    expect(page.locator("#guest, .sign-up")).to_have_count(0)
    expect(table.locator("#this-table")).to_contain_text("Gus Hall")
    expect(table.locator("#table")).to_have_attribute("data-seat", "0")
    assert Run.objects.get(user__username="Gus Hall") == run
