import pytest
from playwright.sync_api import expect

from games.models import Run
from tests.support.players import Player
from tests.support.tables import PASSWORD, begin

from .driver import PHONE, tap_afresh, wait_until_live


@pytest.mark.main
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


def test_an_open_table_waits_for_a_sign_up_whose_reply_is_slow(browser, guest):
    table = browser.at_table(guest, begin(guest, bot_count=1), calm=True)
    visited = set()
    table.on("framenavigated", lambda frame: visited.add(frame.url))
    address, cookies = table.url, {each["name"]: each["value"] for each in table.context.cookies()}
    other_tab = Player(browser.site.url)
    other_tab.http.cookies.update(cookies)

    reply = other_tab.post("/accounts/signup/", username="Gus", password1=PASSWORD)
    expect(table.get_by_role("heading", name="One moment")).to_be_visible()
    arrived = [
        {"name": name, "value": value, "url": browser.site.url}
        for name, value in reply.cookies.items()
    ]
    table.context.add_cookies(arrived)

    wait_until_live(table)
    expect(table.locator("#this-table")).to_contain_text("Gus")
    assert visited == {address}


def test_play_works_in_a_second_tab(browser):
    first = browser.page(path="/today/", calm=True, **PHONE)
    second = first.context.new_page()
    second.goto("/today/")

    for tab in (first, second):
        tab.locator(".next-steps button").first.tap()
        expect(tab.locator("#table")).to_be_visible()

    assert (first.url, Run.objects.count()) == (second.url, 1)


@pytest.mark.parametrize("language", ["en", "fr", "de", "es"])
def test_a_guests_header_has_sign_in_on_one_line_of_any_phone(browser, guest, language):
    page = browser.page(guest, "/", locale=language, **PHONE)

    for width in (320, 420, 520):
        page.set_viewport_size({"width": width, "height": 568})
        expect(page.locator(".masthead a[href='/accounts/login/']")).to_be_in_viewport(ratio=1)
        assert page.locator(".masthead").bounding_box()["height"] < 50, width
        assert page.evaluate("document.documentElement.scrollWidth") == width
