"""A result goes from one phone to another, and a run's screen and ending fit them."""

import pytest
from playwright.sync_api import expect

from games.daily import runs
from games.drawing.scores import MAX_SQUARES, draw_strip
from games.models import Run
from games.players import preferences
from games.state.tally import Tally
from tests.games.daily.scenes import choose_a_short_deal, play_run, sees_a_mistake

from .driver import PHONE, sit_through, tap_afresh, wait_until_live
from .test_layout import WINDOWS, layout_faults

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}, "timezone_id": "UTC"}


def test_a_stranger_follows_a_shared_link_plays_and_sees_both_results(browser, ann):
    preferences.change(ann, extra_time="triple")  # so that a busy machine loses no card
    choose_a_short_deal(ann.today)
    game = runs.begin_or_resume(ann).game
    hers = browser.at_table(ann, game, calm=True, **SMALL_PHONE)
    hers.evaluate("() => { navigator.share = async (message) => { window.sent = message } }")
    sit_through(hers, game, calls=sees_a_mistake)
    tap_afresh(hers.get_by_role("button", name="Share"))
    sent = hers.wait_for_function("() => window.sent").json_value()
    assert "🟩" in sent["text"]

    his = browser.page(path=sent["url"], calm=True, **SMALL_PHONE)
    expect(his.locator("#score")).to_contain_text("Ann")
    with his.expect_navigation():
        tap_afresh(his.get_by_role("button", name="Play"))
    run = Run.objects.get(unranked=True)
    preferences.change(run.user, extra_time="triple")
    his.goto(run.game.get_absolute_url())  # past the warm-up
    wait_until_live(his)
    expect(his.locator("#progress")).to_contain_text("13 cards to go")
    sit_through(his, run.game, calls=sees_a_mistake)

    expect(his.locator("#score figure")).to_contain_text(["You", "Ann"])
    for part in ("#score", "#streak", "#share", "#keep"):
        expect(his.locator(part)).to_be_in_viewport(ratio=1)
    his.goto(sent["url"])
    expect(his.locator("#score figure")).to_contain_text(["You", "Ann"])


def test_without_javascript_share_leads_to_the_line_to_copy(browser, ann):
    address = play_run(ann).game.get_absolute_url()
    page = browser.page(ann, address, calm=True, java_script_enabled=False, **SMALL_PHONE)

    page.get_by_role("button", name="Share").tap()

    expect(page.locator("#line")).to_contain_text("Won without a fault")
    expect(page.locator("#line")).to_contain_text(page.url)


@pytest.mark.parametrize("tally", [Tally(MAX_SQUARES - 2, 1, 1), Tally(10, 10, 10)])
def test_the_widest_tallies_keep_to_the_layout(browser, ann, tally):
    ann.note_warmed_up()
    page = browser.at_table(ann, runs.begin_or_resume(ann).game, calm=True)
    strip = page.locator("#progress")
    strip.evaluate("(strip, html) => strip.outerHTML = html", draw_strip(13, 13, tally, False))

    assert layout_faults(page) == []
    for width, height, _ in WINDOWS:
        page.set_viewport_size({"width": width, "height": height})
        expect(strip.locator(".squares")).to_be_in_viewport(ratio=1)
        assert strip.evaluate("strip => strip.scrollWidth <= strip.clientWidth"), width
