"""A request that fails is tried again or owned up to, and nothing typed is lost."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.lobby import seating
from tests.support.tables import GLANCE, PASSWORD, begin, do, open_table, play_rightly, stack

from .driver import open_sheet, see_the_look_out, stop_the_clock, wait_for_version, wait_until_live


def lose(route):
    route.abort()


def bad_gateway(route):
    route.fulfill(status=502, body="Bad gateway")


def test_the_replay_and_a_lesson_go_on_after_a_failure(browser, ann, ben):
    game = begin(ann, ben)
    play_rightly(game)
    replay = browser.page(ann, f"/games/{game.pk}/replay/")
    for version, fail in enumerate((lose, bad_gateway), 1):
        replay.route("**/replay/?at=*", fail, times=1)
        replay.locator("#next").click()
        wait_for_version(replay, version)
    expect(replay.locator("#flash")).to_be_empty()

    lesson = browser.page(path="/learn/")
    for step, (fail, button) in enumerate([(lose, "#lift"), (bad_gateway, "[value='table:0']")], 1):
        lesson.route("**/learn/*/", fail)
        lesson.locator(button).click()
        expect(lesson.locator("#flash")).to_contain_text("No answer")
        lesson.unroute("**/learn/*/")
        expect(lesson.locator("[name=step]")).to_have_value(str(step))
        expect(lesson.locator("#flash")).to_be_empty()
    browser.errors.clear()  # the failed requests


def test_an_action_that_gets_no_answer_is_not_said_to_have_changed_nothing(browser, ann, ben):
    page = browser.at_table(ann, begin(ann, ben))
    page.route("**/act/", lambda route: route.fetch() and route.fulfill(status=504), times=1)

    page.locator("#lift").click()

    expect(page.locator("#flash")).to_contain_text("may not have gone through")
    wait_for_version(page, 1)
    browser.errors.clear()


@pytest.mark.parametrize("listed", [False, True])
def test_a_message_outlasts_its_sign_in(browser, ann, ben, listed):
    page = browser.at_table(ann, begin(ann, ben, listed=listed))
    open_sheet(page)
    page.get_by_label("Your message").fill("Well played")
    Session.objects.all().delete()

    page.get_by_role("button", name="Send").click()
    page.get_by_label("Name").fill("Ann")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()

    expect(page.get_by_label("Your message")).to_have_value("Well played")
    browser.errors.clear()


def test_the_lobby_and_a_tables_panels_follow_changes(browser, site, ann, ben, cy):
    home = browser.page(cy, "/")
    wait_until_live(home)
    game = open_table(ann, listed=True)
    table = browser.at_table(ann, game)
    expect(home.locator("#to-join")).to_contain_text("1 of 2 seats")

    seating.join(game.pk, ben)

    expect(home.locator("#lobby")).not_to_contain_text("1 of 2 seats")
    expect(table.locator("#felt")).to_be_visible()
    open_sheet(table)
    expect(table.locator("#this-table").get_by_role("link", name="Ben")).to_be_visible()
    expect(table.get_by_role("link", name="Leave the game")).to_be_visible()


def test_a_table_works_when_htmx_is_the_last_script_to_arrive(browser, ann, ben):
    page = browser.page()
    page.route("**/htmx-2.min.*", lambda route: (page.wait_for_timeout(1500), route.continue_()))

    browser.sit_down(ann, begin(ann, ben), page)
    page.locator("#lift").click()

    expect(page.locator("#table")).to_have_attribute("data-version", "1")


@pytest.mark.parametrize("status", [403, 502])
def test_nothing_is_said_of_a_request_that_nobody_tapped_for(browser, ann, ben, status):
    game = begin(ben, ann, deck=stack("5S", "2D", "4C"), **GLANCE)
    do(game, ben, "lift", "own")
    page = browser.page(calm=True)
    stop_the_clock(page)
    browser.sit_down(ann, game, page)
    page.route("**/act/", lambda route: route.fulfill(status=status))
    page.evaluate("""addEventListener("htmx:responseError", () => {
      window.flashed = [document.getElementById("flash").textContent];
    })""")
    page.locator("#watch").click()

    see_the_look_out(page)  # and the page lets the turn stand

    assert page.wait_for_function("() => window.flashed").json_value() == [""]
    browser.errors.clear()
