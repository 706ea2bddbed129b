"""A result goes from one phone to another, and a run's screen and ending fit them."""

import pytest
from playwright.sync_api import expect

from games.daily import runs
from games.daily.overlay import draw_strip
from games.daily.scoring import Tally
from games.daily.summaries import MAX_SQUARES
from games.models import Run
from tests.games.daily.scenes import play_out, play_run

from .driver import PHONE, tap_afresh, wait_for, wait_until_live
from .test_layout import WINDOWS, layout_faults

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}, "timezone_id": "UTC"}


def test_a_stranger_follows_a_shared_link_plays_and_sees_both_results(browser, ann):
    hers = browser.at_table(ann, play_run(ann).game, calm=True, **SMALL_PHONE)
    hers.evaluate("() => { navigator.share = async (message) => { window.sent = message } }")
    tap_afresh(hers.get_by_role("button", name="Share"))
    sent = hers.wait_for_function("() => window.sent").json_value()
    assert "🟩" in sent["text"]

    his = browser.page(path=sent["url"], calm=True, **SMALL_PHONE)
    expect(his.locator("#score")).to_contain_text("Ann")
    with his.expect_navigation():
        tap_afresh(his.get_by_role("button", name="Play"))
    run = Run.objects.get(unranked=True)
    his.goto(run.game.get_absolute_url())  # past the warm-up
    wait_until_live(his)
    expect(his.locator("#progress")).to_contain_text("13 cards to go")
    play_out(run.game, run.user)
    wait_for(his, "#score")
    his.locator("#stage").evaluate("stage => stage.click()")  # skips any playback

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
