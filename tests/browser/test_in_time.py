"""A clock that runs for a player is on their screen, and what it cost them is explained."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from games.lobby import seating
from games.models import Game
from tests.support.site import eventually
from tests.support.tables import GLANCE, begin, do, open_table, read, watch

from .driver import (
    PHONE,
    open_sheet,
    see_the_look_out,
    stop_the_clock,
    wait_for,
    wait_for_version,
    wait_until_live,
)

FAILED_REQUEST = re.compile("ERR_FAILED|htmx:")
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}


def run_out_the_look(game):
    Game.objects.update(look_ends_at=timezone.now(), due_at=timezone.now())
    eventually(lambda: not read(game).has_look_due)


def test_a_live_game_comes_into_view_as_it_begins(browser, ann, ben):
    game = open_table(ann, pace="30s")
    page = browser.at_table(ann, game, **SMALL_PHONE)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(page.locator("#prompt")).not_to_be_in_viewport()

    seating.join(game.pk, ben)

    expect(page.locator(".clock")).to_be_in_viewport(ratio=1)
    expect(page.locator("#felt")).to_be_in_viewport(ratio=1)
    expect(page.locator("#sheet")).to_be_hidden()


def test_a_live_turn_comes_into_view_as_it_begins(browser, ann, ben):
    game = begin(ann, ben, pace="30s")
    page = browser.at_table(ben, game, **SMALL_PHONE)
    open_sheet(page)

    do(game, ann, "lift", "own")

    expect(page.locator("#sheet")).to_be_hidden()
    expect(page.locator(".clock")).to_be_in_viewport(ratio=1)


def test_a_look_that_runs_out_while_its_player_has_gone_back_is_explained(browser, ann, ben):
    game = begin(ann, ben, **GLANCE)
    do(game, ann, "lift", "own")
    page = browser.page(ben, "/rules/", **PHONE)
    page.goto(game.get_absolute_url())
    page.locator("#watch").tap()
    wait_for(page, "[data-look]")

    page.go_back()
    run_out_the_look(game)
    page.go_forward()

    wait_until_live(page)
    expect(page.locator("#setback")).to_contain_text("Your look ran out")


@pytest.mark.parametrize("tap", ["#call", "[name=on][value=own]"])
def test_a_call_or_a_card_is_sent_again_after_a_dropout(browser, ann, ben, tap):
    game = begin(ann, ben, glance=True, snap=10)
    do(game, ann, "lift", *(["own"] if tap == "#call" else []))
    page = browser.at_table(ben if tap == "#call" else ann, game, **PHONE)
    if tap == "#call":
        page.locator("#watch").tap()
    page.route("**/act/", lambda route: route.abort(), times=2)

    page.locator(tap).evaluate("button => button.click()")

    wait_for_version(page, game.version + 1)
    assert game.moves.last().actor == "player"
    browser.errors[:] = [error for error in browser.errors if not FAILED_REQUEST.search(error)]


def test_a_page_that_joins_a_look_late_does_not_let_it_stand_unseen(browser, ann, ben):
    game = begin(ann, ben, **GLANCE)
    do(game, ann, "lift", "own")
    watch(game, ben)
    Game.objects.update(look_began_at=F("look_began_at") - timedelta(seconds=2))

    page = browser.page(**PHONE)
    stop_the_clock(page)
    browser.sit_down(ben, game, page)
    page.evaluate("addEventListener('submit', () => (window.sent = true), true)")

    see_the_look_out(page)
    assert page.evaluate("window.sent") is None
    run_out_the_look(game)

    expect(page.locator("#setback")).to_contain_text("Your look ran out")
