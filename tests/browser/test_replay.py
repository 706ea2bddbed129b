import re

from playwright.sync_api import expect

from tests.support.tables import begin, do, play_rightly, stack

from .driver import open_sheet, wait_for_version


def test_a_replay_steps_by_button_key_slider_link_and_autoplay(browser, ann, ben):
    game = begin(ann, ben, deck=stack("5S", "6H", ""))
    do(game, ann, "lift", "own")
    do(game, ben, "call")
    last = play_rightly(game).game.version
    page = browser.page(ann, f"/games/{game.pk}/replay/")
    open_sheet(page)

    for step, version in (
        (page.locator("#last").click, last),
        (page.locator("#back").click, last - 1),
        (page.locator("#first").click, 0),
        (lambda: page.keyboard.press("ArrowRight"), 1),
        (lambda: page.locator("#slider").fill("7"), 7),
        (page.locator("#story").get_by_role("link", name="Move 2").click, 2),
    ):
        step()
        wait_for_version(page, version)
    expect(page.locator("#remarks")).to_contain_text("A mistake, called.")
    expect(page).to_have_url(re.compile(r"\?at=2$"))

    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#table")).to_have_attribute("data-version", re.compile(r"^([5-9]|\d\d+)$"))
    page.get_by_role("button", name="Pause").click()


def test_scrubbing_changes_the_address_no_faster_than_safari_allows(browser, ann, ben):
    game = begin(ann, ben)
    play_rightly(game)
    page = browser.page(ann)
    page.clock.install(time=0)
    page.goto(f"/games/{game.pk}/replay/")
    page.clock.pause_at(600)
    page.evaluate("window.changes = 0; navigation.onnavigate = () => { changes += 1 }")

    for at in range(1, 13):  # in three seconds, which may have a tenth of the 100
        page.locator("#slider").fill(str(at))
        wait_for_version(page, at)
        page.clock.run_for(250)
    page.clock.run_for(1000)

    assert page.evaluate("changes") <= 10
    assert page.url.endswith("?at=12")
